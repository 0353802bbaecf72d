say x2c('417a') /* expect: Az */
say x2c('41  42 4344') /* expect: ABCD */
say c2x(x2c('f')) /* expect: 0F */
say c2x(x2c('123456789abcdef')) /* expect: 0123456789ABCDEF */
say x2c(3132) + 1 /* expect: 13 */
say x2c(c2x(xrange())) == xrange() /* expect: 1 */
say '['x2c('')']' /* expect: [] */
