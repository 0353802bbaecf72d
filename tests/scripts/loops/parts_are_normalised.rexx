s = ''; do i = ' 01 ' to '+3' by '1E0'; s = s'['i']'; end; say s /* expect: [1][2][3] */
s = ''; do '3.0'; s = s'x'; end; say s /* expect: xxx */
s = ''; do i = 1 for ' 2 '; s = s'x'; end; say s /* expect: xx */
n = 0; do 1E2; n = n + 1; end; say n /* expect: 100 */
do i = '-0' for 1; say i; end /* expect: 0 */
