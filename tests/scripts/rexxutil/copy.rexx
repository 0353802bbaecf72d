t.0 = 2; t.1 = 'a_long_first'; t.2 = 'y'
call fill 'a b c d'
say shown(SysStemCopy('t.', 's.')) symbol('s.3') /* expect: 0: a_long_first y LIT */
call fill 'a b c d'
say shown(SysStemCopy('t.', 's.', 2, 2)) /* expect: 0: a y c d */
say shown(SysStemCopy('s.', 's.', 1, 2, 2, 'Insert')) /* expect: 0: a a y y c d */
say shown(SysStemCopy('s.', 's.', 3, 5, 9, 'O')) /* expect: 0: a a y y y y c d */
call fill 'a'
say shown(SysStemCopy('t.', 's.', 2, 4)) /* expect: 0: a   y */
say SysStemCopy('t', 'fresh') fresh.0 fresh.2 /* expect: 0 2 y */
say SysStemCopy('unset.', 's.') SysStemCopy('t.', 's.', 4) /* expect: -1 -1 */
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
