s. = 0
do i = 1 to 5; s.i = i; end
s.key = 'k'
drop s.3 s.key s.9
say s.2 s.3 s.4 s.key s.9 s.8 /* expect: 2 S.3 4 S.KEY S.9 0 */
say symbol('s.3') symbol('s.8') /* expect: LIT VAR */
s.3 = 'back'; say s.3 /* expect: back */
s. = 1; say s.9 s.key /* expect: 1 1 */
drop s.; say s.2 s. /* expect: S.2 S. */
