say length('abc') 'LENGTH'('abc') /* expect: [3] 3 */
call length 'ab'; say result /* expect: [2] */
call 'LENGTH' 'ab'; say result /* expect: 2 */
say arg(1) value('x') /* expect: my arg my value */
exit
length: parse arg s; return '[' || 'LENGTH'(s) || ']'
arg: return 'my arg'
value: return 'my value'
