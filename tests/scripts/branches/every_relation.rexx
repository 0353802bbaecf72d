/* Each relation is tried as a branch and as a value; the two must agree. */
call compare 1, 2 /* expect: 011100 011100 */
call compare 2, 2 /* expect: 100101 100101 */
call compare -1, -2 /* expect: 010011 011100 */
call compare 9, 10 /* expect: 011100 010011 */
call compare 1, 1.0 /* expect: 100101 011100 */
call compare 0.5, 1 /* expect: 011100 011100 */
call compare 1E3, 1000 /* expect: 100101 010011 */
call compare ' a', 'a ' /* expect: 100101 011100 */
call compare 10, '9a' /* expect: 011100 011100 */
call compare '', ' ' /* expect: 100101 011100 */
call compare 'ab', 'ba' /* expect: 011100 011100 */
call compare 'abcdefg', 'abcdefgh' /* expect: 011100 011100 */
call compare 'a', 'a' || '00'x /* expect: 010011 011100 */
call compare 'ff'x, 'a' /* expect: 010011 010011 */
exit

compare:
  parse arg a, b
  s = ''
  if a = b then s = s'1'; else s = s'0'
  if a \= b then s = s'1'; else s = s'0'
  if a < b then s = s'1'; else s = s'0'
  if a <= b then s = s'1'; else s = s'0'
  if a > b then s = s'1'; else s = s'0'
  if a >= b then s = s'1'; else s = s'0'
  s = s' '
  if a == b then s = s'1'; else s = s'0'
  if a \== b then s = s'1'; else s = s'0'
  if a << b then s = s'1'; else s = s'0'
  if a <<= b then s = s'1'; else s = s'0'
  if a >> b then s = s'1'; else s = s'0'
  if a >>= b then s = s'1'; else s = s'0'
  t = (a = b)(a <> b)(a < b)(a \> b)(a > b)(a \< b),
    (a == b)(a \== b)(a << b)(a \>> b)(a >> b)(a \<< b)
  if s \== t then say 'as values:' t
  say s
  return
