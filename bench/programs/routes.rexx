/* Shortest routes between named places, with links in word lists and a binary heap. */
side = 40
links. = ''
do x = 1 to side
  do y = 1 to side
    if x < side then call link place(x, y), place(x + 1, y), 1 + (x * y) // 17 / 4
    if y < side then call link place(x, y), place(x, y + 1), 1 + (x + y * y) // 13 / 2
  end
end
do start = 1 to 16
  say route(place(1, start), place(side, side))
end
exit

place: return 'N'arg(1)'_'arg(2)

link: procedure expose links.
  parse arg from, to, miles
  links.from = links.from to':'miles
  links.to = links.to from':'miles
  return

route: procedure expose links.
  parse arg start, goal
  best. = 1e9; best.start = 0; heap.0 = 0
  call heap_add 0 start
  do while heap.0 > 0
    parse value heap_take() with miles here
    if miles > best.here then iterate
    do n = 1 to words(links.here)
      parse value word(links.here, n) with there ':' step
      if miles + step < best.there then do
        best.there = miles + step
        via.there = here
        call heap_add best.there there
      end
    end
  end
  here = goal
  do stops = 0 while symbol('via.here') == 'VAR'; here = via.here; end
  return best.goal stops

heap_add: procedure expose heap.
  heap.0 = heap.0 + 1
  child = heap.0
  do while child > 1
    parent = child % 2
    if word(heap.parent, 1) <= word(arg(1), 1) then leave
    heap.child = heap.parent
    child = parent
  end
  heap.child = arg(1)
  return

heap_take: procedure expose heap.
  top = heap.1; count = heap.0; last = heap.count; heap.0 = count - 1
  parent = 1
  do while parent * 2 < count
    child = parent * 2; other = child + 1
    if other < count then if word(heap.other, 1) < word(heap.child, 1) then child = other
    if word(last, 1) <= word(heap.child, 1) then leave
    heap.parent = heap.child
    parent = child
  end
  heap.parent = last
  return top
