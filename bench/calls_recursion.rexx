/* Recursive counting with no memory of earlier answers. */
say partitions(42, 42) paths(10, 10) ackermann(2, 250) hanoi(17, 'left', 'right', 'middle')
exit

partitions: procedure
  parse arg total, largest
  if total = 0 | largest = 1 then return 1
  if largest > total then return partitions(total, total)
  return partitions(total - largest, largest) + partitions(total, largest - 1)

paths: procedure
  parse arg across, down
  if across = 0 | down = 0 then return 1
  return paths(across - 1, down) + paths(across, down - 1)

ackermann: procedure
  parse arg m, n
  if m = 0 then return n + 1
  if n = 0 then return ackermann(m - 1, 1)
  return ackermann(m - 1, ackermann(m, n - 1))

/* How many of the moves end on the middle peg. */
hanoi: procedure
  parse arg discs, source, target, spare
  if discs = 0 then return 0
  before = hanoi(discs - 1, source, spare, target)
  return before + (target == 'middle') + hanoi(discs - 1, spare, target, source)
