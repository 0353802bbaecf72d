s = ''; do i = 999999998 for 3; s = s i; end
say s /* expect:  999999998 999999999 1.00000000E+9 */
do i = 999999998 to 999999999 for 2; end
say i /* expect: 1.00000000E+9 */
numeric digits 3
s = ''; do i = 998 for 4; s = s i; end
say s /* expect:  998 999 1.00E+3 1.00E+3 */
s = ''; do i = -998 by -1 for 3; s = s i; end
say s /* expect:  -998 -999 -1.00E+3 */
do i = 12345 for 1; say i; end /* expect: 1.23E+4 */
