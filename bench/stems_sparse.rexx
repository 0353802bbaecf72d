/* Stems with scattered whole-number tails: remembered Collatz chains, and Recaman's sequence. */
numeric digits 12
steps. = 0
steps.1 = 1
longest = 1
do start = 2 to 200000
  n = start
  do depth = 1 while steps.n = 0
    path.depth = n
    if n // 2 then n = 3 * n + 1
    else n = n % 2
  end
  known = steps.n
  do depth = depth - 1 to 1 by -1
    n = path.depth
    known = known + 1
    steps.n = known
  end
  if known > steps.longest then longest = start
end

visited. = 0
at = 0
do step = 1 to 500000
  visited.at = 1
  back = at - step
  if back > 0 & \visited.back then at = back
  else at = at + step
end
say longest steps.longest at
