call random , , 1
s.0 = 3000
seen. = 0
do i = 1 to s.0
  s.i = 'prefix'
  do random(0, 14)
    s.i = s.i || substr('00 61 FF'x, random(1, 3), 1)
  end
  key = s.i
  seen.key = seen.key + 1
end
call SysStemSort 's.'
faults = 0
previous = ''
do i = 1 to s.0
  key = s.i
  seen.key = seen.key - 1
  faults = faults + (previous >> key) + (seen.key < 0)
  previous = key
end
say faults /* expect: 0 */
