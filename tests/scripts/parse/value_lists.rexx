/* Values that are not one word each must be parsed as the text that they make. */
a = 1; b = 'two'; parse value a b with b a; say a b /* expect: two 1 */
a = 'x y'; b = 3; parse value a b with a b; say a'|' || b /* expect: x|y 3 */
a = ''; b = 3; parse value a b with a b; say a'|' || b'|' /* expect: 3|| */
a = 1; b = ' z'; parse value a b with a b; say a'|' || b /* expect: 1| z */
parse value 1.50 2 3 with a . b; say a b /* expect: 1.50 3 */
i = 1; s.1 = 'p'; s.2 = 'q'; j = 2
parse value s.i s.j with s.j s.i; say s.1 s.2 /* expect: q p */
parse value 'first' 7 'second' with s.i i s.i; say s.1 s.7 /* expect: first second */
long = copies('w', 61) 'a  b'; parse var long . a b; say a'|' || b /* expect: a| b */
long = substr(long, 4); parse var long . a b; say a'|' || b /* expect: a| b */
