a = 'x'; c = 'y'
say a c a||c a'-'c a   ||   c (a)(c) /* expect: x y xy x-y xy xy */
say a/* nothing */c /* expect: xy */
say '['''||'' '' ']' /* expect: ['  ] */
say 1 + 2 3 * 4 || 5 /* expect: 3 125 */
say 'a' 'b' = 'a b' /* expect: 1 */
