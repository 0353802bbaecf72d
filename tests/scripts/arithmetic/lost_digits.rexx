signal on lostdigits
say 1234567890000 + 0 /* expect: 1.23456789E+12 */
say 1 / 3 /* expect: 0.333333333 */
say 2 * '1.2345678901'
say 'not reached'
lostdigits:
say condition('C') condition('D') /* expect: LOSTDIGITS 1.2345678901 */
