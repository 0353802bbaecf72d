/* arguments: one two */
say arg() '['arg(1)']['arg(2)']' /* expect: 1 [one two][] */
call inner 'a', , ''
exit
inner:
  say arg() arg(1, 'e') arg(2, 'E') arg(3, 'Exists') arg(4, 'E') /* expect: 3 1 0 1 0 */
  say arg(1, 'o') arg(2, 'O') arg(3, 'O') arg(999999, 'O') /* expect: 0 1 0 1 */
  n = ' 1.0 '; say arg(n) arg(1, 'Normal') '['arg(2)']' /* expect: a a [] */
  return
