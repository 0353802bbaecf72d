call fill 'a b c d'
say shown(SysStemDelete('s.', 2, 2)) symbol('s.3') symbol('s.4') /* expect: 0: a d LIT LIT */
say shown(SysStemDelete('s.', 2, 2)) SysStemDelete('s.', 0) /* expect: -1: a d -1 */
say shown(SysStemInsert('s.', 1, 'the_first_one')) /* expect: 0: the_first_one a d */
say shown(SysStemInsert('s.', 4, s.1)) /* expect: 0: the_first_one a d the_first_one */
say SysStemInsert('s.', 6, 'x') SysStemInsert('s.', 0, 'x') /* expect: -1 -1 */
say shown(SysStemDelete('s.', 1, 3)) /* expect: 0: the_first_one */
say shown(SysStemDelete('s.', 1)) /* expect: 0: */
do i = 1 to 100
  call SysStemInsert 's.', 1, 'element' i
end
call SysStemDelete 's.', 2, 98
say shown('') /* expect: : element 100 element 1 */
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
