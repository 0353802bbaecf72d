say 10 % 3 (10 // 3) (-10 % 3) (-10 // 3) /* expect: 3 1 -3 -1 */
say 10 // 0.3 /* expect: 0.1 */
say 3.6 // 1.3 /* expect: 1.0 */
say 10.2 // 1 /* expect: 0.2 */
/* A dividend smaller than the divisor is the remainder as it stands. */
say 1 // 5.00 /* expect: 1 */
numeric digits 40
say 2 ** 100 % 3 ** 20 (2 ** 100 // 3 ** 20) /* expect: 363558641556578823726 1957707250 */
