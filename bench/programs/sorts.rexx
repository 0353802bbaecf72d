/* Quicksort of names, shell sort of records by a column, and merging of word lists. */
numeric digits 12
seed = 11
count = 30000
do i = 1 to count
  name.i = word('Baker Lee Okafor Smith Tanaka Weber', draw(6) + 1)',' d2c(65 + draw(26)) draw(9999)
  row.i = left('ITEM'i, 12) format(draw(100000) / 100, 6, 2)
end
call quicksort 1, count
gap = count
do until gap = 1
  gap = gap % 3 + 1
  do i = gap + 1 to count
    held = row.i
    do j = i - gap to 1 by -gap while word(row.j, 2) > word(held, 2)
      k = j + gap; row.k = row.j
    end
    k = j + gap; row.k = held
  end
end
list = ''
do 4000; list = list draw(100000); end
say name.1 name.count row.1 row.count subword(merge_sort(list), 2000, 5)
exit

draw:
  seed = seed * 16807 // 2147483
  return seed // arg(1)

quicksort: procedure expose name.
  parse arg low, high
  if low >= high then return
  middle = (low + high) % 2
  pivot = name.middle
  i = low; j = high
  do while i <= j
    do while name.i < pivot; i = i + 1; end
    do while name.j > pivot; j = j - 1; end
    if i <= j then do
      held = name.i; name.i = name.j; name.j = held
      i = i + 1; j = j - 1
    end
  end
  call quicksort low, j
  call quicksort i, high
  return

merge_sort: procedure
  parse arg list
  half = words(list) % 2
  if half = 0 then return list
  a = merge_sort(subword(list, 1, half))
  b = merge_sort(subword(list, half + 1))
  merged = ''
  do while a \= '' & b \= ''
    if word(a, 1) <= word(b, 1) then parse var a next a
    else parse var b next b
    merged = merged next
  end
  return merged a b
