/* Backtracking over a board that is a string, with the used digits kept in strings too. */
board = '..9748...7.........2.1.9.....7...24..64.1.59..98...3.....8.3.2.........6...2759..'
steps = 0
do givens = 0 to 11
  say solve(overlay('', board, 1, givens * 5, '.')) steps
end
exit

solve: procedure expose steps
  parse arg board
  steps = steps + 1
  fewest = '1234567890'
  at = pos('.', board)
  if at = 0 then return board
  do while at > 0
    free = candidates(board, at)
    if length(free) < length(fewest) then parse value at free with best fewest
    at = pos('.', board, at + 1)
  end
  do while fewest \== ''
    parse var fewest digit +1 fewest
    solved = solve(overlay(digit, board, best))
    if solved \== '' then return solved
  end
  return ''

candidates: procedure
  parse arg board, at
  row = (at - 1) % 9
  column = (at - 1) // 9
  used = substr(board, row * 9 + 1, 9)
  do i = 0 to 8; used = used || substr(board, i * 9 + column + 1, 1); end
  do i = 0 to 2
    used = used || substr(board, (row % 3 * 3 + i) * 9 + column % 3 * 3 + 1, 3)
  end
  return space(translate('123456789', '', used), 0)
