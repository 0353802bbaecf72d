call fill 'Apple banana cherry cherry pineapple'
say RegStemSearch('apple', 's.') RegStemSearch('apple', 's.', , 'c') /* expect: 1 5 */
say RegStemSearch('apple', 's.', 2) RegStemSearch('apple', 's.', 2, 'E') /* expect: 5 0 */
say RegStemSearch('CHERRY', 's.', , 'es') RegStemSearch('date', 's.', , 'ES') /* expect: 3 0 */
say RegStemSearch('a', 's.', 9) RegStemSearch('a', 'unset.') /* expect: 0 0 */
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
