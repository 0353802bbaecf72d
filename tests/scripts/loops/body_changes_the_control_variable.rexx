s = ''; do i = 1 to 10; s = s i; i = i + 2; end; say s /* expect:  1 4 7 10 */
s = ''; do i = 1 to 3; s = s i; i = i + 0.5; end; say s /* expect:  1 2.5 */
s = ''; do i = 1 to 4; s = s i; i = ' 0'i' '; end; say s /* expect:  1 2 3 4 */
s = ''; do i = 1 to 9; s = s i; call skip; end; say s /* expect:  1 5 9 */
s = ''; do i = 1 to 9; s = s i; call exposed_skip; end; say s /* expect:  1 5 9 */
s = ''; do i = 1 to 9; s = s i; call value 'i', i + 3; end; say s /* expect:  1 5 9 */
s = ''; do i = 1 to 9; s = s i; interpret 'i = i + 3'; end; say s /* expect:  1 5 9 */
s = ''; do i = 1 to 9; s = s i; parse value i + 3 with i; end; say s /* expect:  1 5 9 */
s = ''; do i = 1 for 3; s = s i; i = 100; end; say s /* expect:  1 101 101 */
exit
skip: i = i + 3; return
exposed_skip: procedure expose i; i = i + 3; return
