say walk(3) /* expect: 3(2(1()1)2)3 */
exit
walk: procedure
  parse arg n
  if n = 0 then return ''
  mine.1 = n
  inside = walk(n - 1)
  return n'('inside')'mine.1
