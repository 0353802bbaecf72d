n = 999999999; one = 1
say n + one (-n - one) n * 2 /* expect: 1.00000000E+9 -1.00000000E+9 2.00000000E+9 */
n = n + 1; say n /* expect: 1.00000000E+9 */
big = 12345678912
say big + 0 big * 1 /* expect: 1.23456789E+10 1.23456789E+10 */
numeric digits 18
n = 999999999999999999; say n + one /* expect: 1.00000000000000000E+18 */
numeric digits 19
say n + one n * 9 /* expect: 1000000000000000000 8999999999999999991 */
