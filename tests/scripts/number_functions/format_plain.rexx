say '['format(3, 4)']['format(1.73, 4, 0)']['format(-.76, 4, 1)']['format(' - 12.70')']'
/* expect: [   3][   2][  -0.8][-12.70] */
say format(99.995, , 2) format(-0.04, , 1) format(0, , 3) format(0.0000555, , 4)
/* expect: 100.00 0.0 0.000 0.0001 */
/* The number is rounded to DIGITS before it is rounded to its places. */
say format(1.000000045, , 7) /* expect: 1.0000001 */
say format(1234567e5, , 3, 0) format(1e-7, , , 0) /* expect: 123456700000.000 0.0000001 */
