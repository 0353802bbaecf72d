say d2x(0) d2x(129) d2x(129, 1) d2x(129, 4) d2x(-127, 4) d2x('1.6e1') '['d2x(12, 0)']'
/* expect: 0 81 1 0081 FF81 10 [] */
say c2x(d2c(0)) d2c(65) c2x(d2c(257)) c2x(d2c(257, 1)) c2x(d2c(-1, 10))
/* expect: 00 A 0101 01 FFFFFFFFFFFFFFFFFFFF */
numeric digits 2000
say d2x(2 ** 64) d2x(-(2 ** 64), 20) c2x(d2c(10 ** 30))
/* expect: 10000000000000000 FFFF0000000000000000 0C9F2C9CD04674EDEA40000000 */
say (x2d(d2x(7 ** 2000)) == 7 ** 2000) (c2d(d2c(-(7 ** 2000), 800), 800) == -(7 ** 2000))
/* expect: 1 1 */
