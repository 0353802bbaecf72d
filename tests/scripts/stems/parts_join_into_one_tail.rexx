i = 3; j = 14; s.i.j = 'found'
k = i'.'j; say s.k /* expect: found */
k = 3.14; say s.k s.3.14 s.3.j /* expect: found found found */
k = 1.57 * 2; say s.k /* expect: found */
j = 140; say s.i.j /* expect: S.3.140 */
a = 'x.y'; b = 'z'; s.a.b = 'three parts'
a = 'x'; b = 'y.z'; say s.a.b /* expect: three parts */
b = 'y'; c = 'z'; say s.a.b.c /* expect: three parts */
k = 'x.y.z'; say s.k /* expect: three parts */
