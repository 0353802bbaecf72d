k = 'x'; s = ''
do a.k = 1 to 3; s = s a.k; end
say s a.k /* expect:  1 2 3 4 */
/* The tail is worked out again at each step. */
b.2 = 10; k = 1; s = ''
do b.k = 1 to 12; s = s b.k; k = 2; end
say s '/' b.1 b.2 /* expect:  1 11 12 / 1 13 */
