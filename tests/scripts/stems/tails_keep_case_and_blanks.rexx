k = 'key'; s.k = 'lower'
s.key = 'upper'
say s.k s.KEY /* expect: lower upper */
k = 'key '; say '['s.k']' /* expect: [S.key ] */
k = 'a' || '00'x; s.k = 'with a zero'; k = 'a'; say s.k /* expect: S.a */
