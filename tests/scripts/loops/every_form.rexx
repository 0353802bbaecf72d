s = ''; do 3; s = s'x'; end; say s /* expect: xxx */
s = ''; do i = 1 to 3; s = s i; end; say s '/' i /* expect:  1 2 3 / 4 */
s = ''; do i = 1 to 10 by 4; s = s i; end; say s '/' i /* expect:  1 5 9 / 13 */
s = ''; do i = 3 to 1 by -1; s = s i; end; say s '/' i /* expect:  3 2 1 / 0 */
s = ''; do i = 5 for 3; s = s i; end; say s '/' i /* expect:  5 6 7 / 8 */
s = ''; do i = 1 to 100 by 2 for 2; s = s i; end; say s '/' i /* expect:  1 3 / 5 */
s = ''; do i = 1 to 2 for 100; s = s i; end; say s '/' i /* expect:  1 2 / 3 */
s = ''; do i = 1 while i < 3; s = s i; end; say s '/' i /* expect:  1 2 / 3 */
s = ''; do i = 1 until i = 3; s = s i; end; say s '/' i /* expect:  1 2 3 / 3 */
n = 0; do while n < 4; n = n + 1; end; say n /* expect: 4 */
n = 9; do until n > 4; n = n + 1; end; say n /* expect: 10 */
n = 0; do 10 while n < 4; n = n + 1; end; say n /* expect: 4 */
n = 0; do 2 until n = 4; n = n + 1; end; say n /* expect: 2 */
n = 0; do forever until n = 4; n = n + 1; end; say n /* expect: 4 */
n = 0; do forever while n < 5; n = n + 1; end; say n /* expect: 5 */
n = 0; do forever; n = n + 1; if n = 6 then leave; end; say n /* expect: 6 */
