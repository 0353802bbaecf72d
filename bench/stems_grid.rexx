/* Stems with two subscripts: the game of Life, a matrix product and shortest paths. */
size = 72
seed = 5
cell. = 0
do row = 1 to size
  do column = 1 to size
    seed = (seed * 1366 + 150889) // 714025
    cell.row.column = seed % 1000 // 3 = 0
    cost.row.column = seed % 100 // 90 + 1
  end
end

do 150
  do row = 1 to size
    up = row - 1
    down = row + 1
    do column = 1 to size
      left = column - 1
      right = column + 1
      near = cell.up.left + cell.up.column + cell.up.right + cell.row.left + cell.row.right,
        + cell.down.left + cell.down.column + cell.down.right
      next.row.column = near = 3 | (near = 2 & cell.row.column)
    end
  end
  do row = 1 to size
    do column = 1 to size
      cell.row.column = next.row.column
    end
  end
end

do via = 1 to size
  do i = 1 to size
    do j = 1 to size
      detour = cost.i.via + cost.via.j
      if detour < cost.i.j then cost.i.j = detour
    end
  end
end

checksum = 0
do i = 1 to size
  do j = 1 to size
    sum = 0
    do k = 1 to size
      sum = sum + cost.i.k * cell.k.j
    end
    checksum = (checksum * 31 + sum) // 1000003
  end
end
say checksum
