call fill 'b10 A9 c1 a9 9 10'
say shown(SysStemSort('s.')) /* expect: 0: 10 9 A9 a9 b10 c1 */
say shown(SysStemSort('s', 'Descending', 'I')) /* expect: 0: c1 b10 A9 a9 9 10 */
say shown(SysStemSort('S.', , , 2, 4)) /* expect: 0: c1 A9 a9 b10 9 10 */
say shown(SysStemSort('s.', 'A', 'C', , , 2, 2)) /* expect: 0: 9 10 c1 b10 A9 a9 */
say shown(SysStemSort('s.', , , 2, 9)) /* expect: -1: 9 10 c1 b10 A9 a9 */
say SysStemSort('unset.') /* expect: -1 */
call fill 'same_start_and_then_b same_start_and_then_a same_start same_start_and'
call SysStemSort 's.'
say length(s.1) length(s.2) right(s.3, 1) right(s.4, 1) /* expect: 10 14 a b */
call fill ''
say shown(SysStemSort('s.')) /* expect: 0: */
call fill 'c a b'
t.0 = 3; t.1 = 'third'; t.2 = 'first'; t.3 = 'second'
say shown(RegMultiStemSort(, , , , 's.', 't.')) t.1 t.3 /* expect: 0: a b c first third */
t.0 = 2
say shown(RegMultiStemSort('D', , , , 's.', 't.')) /* expect: -1: a b c */
call SysStemSort 's.', 'A', 'C', 1, 1, 1, 1, 1 /* expect error: 40.4 */
exit

fill:
  drop s.
  parse arg list
  s.0 = words(list)
  do n = 1 to s.0
    s.n = word(list, n)
  end
  return

shown:
  line = arg(1)':'
  do n = 1 to s.0
    line = line s.n
  end
  return line
