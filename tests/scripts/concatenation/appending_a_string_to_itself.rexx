s = 'abcdefgh'
do 10; s = s || s; end
say length(s) (s == copies('abcdefgh', 1024)) /* expect: 8192 1 */
s = 'abcd' || 'efgh'; s = s '-' s; say s /* expect: abcdefgh - abcdefgh */
s = s || length(s) || right(s, 2); say s /* expect: abcdefgh - abcdefgh19gh */
s = copies('x', 100); s = s || substr(s, 2); say length(s) /* expect: 199 */
s = 'abcd' || 'efgh'; s = '<' || s || '>' || s; say s /* expect: <abcdefgh>abcdefgh */
