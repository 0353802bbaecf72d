say 2 / 3 precise() 2 / 3 /* expect: 0.666666667 0.666666666666667 0.666666667 */
say precise() + 0 /* expect: 0.666666667 */
n = 999999999
say n + narrow() + 1 /* expect: 1.00000000E+9 */
exit
precise: numeric digits 15; return 2 / 3
narrow: procedure; numeric digits 2; return 0
