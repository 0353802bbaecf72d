/* A long string is changed where it is, which nothing else may notice. */
s = copies('12345 ', 30)
before = s
s = overlay('x', s, 1)
say left(before, 5) left(s, 5) /* expect: 12345 x2345 */
piece = substr(s, 7)
s = overlay('y', s, 7)
say left(piece, 5) word(s, 2) /* expect: 12345 y2345 */
drop piece

/* What was remembered about its words, its hash and its number goes. */
do 5; last = word(s, 30) words(s); end
s = overlay('-', s, 6)
say words(s) word(s, 29) /* expect: 29 12345 */
seen. = 'no'
copy = reverse(reverse(overlay('z', s, 2)))
seen.copy = 'yes'
say seen.s /* expect: no */
s = overlay('z', s, 2)
say seen.s /* expect: yes */
n = right(1, 40, 0)
say n + 1 /* expect: 2 */
n = overlay(7, n, 39)
say n + 1 /* expect: 72 */

/* It may grow, be its own source, or become a number that is held in one word. */
n = overlay('ab', n, 40)
say length(n) right(n, 3) /* expect: 41 7ab */
n = overlay(n, n, 1)
n = overlay(n, n, 2)
say length(n) right(n, 3) /* expect: 42 7ab */
m = copies('x', 1)copies(1, 12)
m = overlay(1, m, 1)
say m == 1111111111111 /* expect: 1 */

flags = copies(1, 3000)
do i = 2 to 54
  do j = i * i to 3000 by i; flags = overlay(0, flags, j); end
end
say countstr(1, flags) - 1 /* expect: 430 */
flags = overlay(unset, flags, 1)
say left(flags, 6) /* expect: UNSET0 */
flags = overlay('a', flags, 0) /* expect error: 40.14 */
