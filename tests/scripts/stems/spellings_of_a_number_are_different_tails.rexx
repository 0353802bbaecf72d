tails = '1 01 1.0 +1 1E0 1000 1E3 1E+3 0 -0 00 0.0 -1 .5 0.5 0.50'
do i = 1 to words(tails); t = word(tails, i); s.t = i; end
line = ''
do i = 1 to words(tails); t = word(tails, i); line = line s.t; end
say line /* expect:  1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 */
say s.1 s.01 s.1.0 s.1e3 s.00 s..5 /* expect: 1 2 3 7 11 14 */
t = ' 1'; say s.t /* expect: S. 1 */
t = 0.5 + 0.5; say s.t /* expect: 3 */
t = 2 / 2; say s.t /* expect: 1 */
t = substr('abcdefghij1000', 11); say s.t /* expect: 6 */
t = 10 || 00; say s.t /* expect: 6 */
