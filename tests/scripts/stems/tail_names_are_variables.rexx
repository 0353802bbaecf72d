s.name = 'by its own name'
name = 'other'; say s.name /* expect: S.other */
drop name; say s.name /* expect: by its own name */
s = 'simple'; s.s = 1; say s s.simple s.s /* expect: simple S.SIMPLE 1 */
t.1 = 2; t = 1; say u.t.1 /* expect: U.1.1 */
say u.1a /* expect: U.1A */
