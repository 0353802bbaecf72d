say trunc(12.9) trunc(-12.9) trunc(127.09782, 3) trunc(127.1, 3)
/* expect: 12 -12 127.097 127.100 */
say trunc(-0.5) trunc(-0.05, 1) trunc(0.00127, 4) /* expect: 0 0.0 0.0012 */
say trunc(1234567890123) trunc(0.99999999999) trunc(1e-9, 10)
/* expect: 1234567890000 1 0.0000000010 */
numeric digits 40
say trunc(100 / 7, 25) /* expect: 14.2857142857142857142857142 */
