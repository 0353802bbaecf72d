/* Procedures that share state through EXPOSE: an event queue kept in a binary heap. */
seed = 1
size = 0
swaps = 0
do 500
  call schedule delay()
end
checksum = 0
do 50000
  now = next_event()
  checksum = (checksum * 31 + now) // 1000003
  call schedule now + delay()
end
say now swaps checksum
exit

delay: procedure expose seed
  seed = (seed * 1366 + 150889) // 714025
  return seed % 715 + 1

schedule: procedure expose heap. size swaps
  size = size + 1
  heap.size = arg(1)
  child = size
  do while child > 1
    parent = child % 2
    if heap.parent <= heap.child then leave
    call swap parent, child
    child = parent
  end
  return

next_event: procedure expose heap. size swaps
  first = heap.1
  heap.1 = heap.size
  size = size - 1
  parent = 1
  do while parent * 2 <= size
    child = parent * 2
    sibling = child + 1
    if sibling <= size then if heap.sibling < heap.child then child = sibling
    if heap.parent <= heap.child then leave
    call swap parent, child
    parent = child
  end
  return first

swap: procedure expose heap. swaps
  parse arg i, j
  kept = heap.i
  heap.i = heap.j
  heap.j = kept
  swaps = swaps + 1
  return
