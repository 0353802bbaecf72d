/* Stems as arrays: a sieve, a Shell sort and a knapsack. */
limit = 500000
composite. = 0
primes = 0
do n = 2 to limit
  if composite.n then iterate
  primes = primes + 1
  do multiple = n + n to limit by n
    composite.multiple = 1
  end
end

count = 30000
seed = 3
do i = 1 to count
  seed = (seed * 1366 + 150889) // 714025
  item.i = seed
end
gap = count
do until gap = 1
  gap = gap % 3 + 1
  do i = gap + 1 to count
    moving = item.i
    hole = i
    do j = i - gap to 1 by -gap while item.j > moving
      item.hole = item.j
      hole = j
    end
    item.hole = moving
  end
end

best. = 0
do i = 1 to count by 100
  weight = item.i // 97 + 1
  worth = item.i // 1009
  do room = 3000 to weight by -1
    rest = room - weight
    if best.rest + worth > best.room then best.room = best.rest + worth
  end
end
say primes item.1 item.count best.3000
