/* Writing, reading, counting and positioning. */
return work()

work: procedure
  file = 'lines.txt'
  call stream file, 'C', 'CLOSE'
  signal on notready
  call expect 'READY:', stream(file, 'C', 'OPEN WRITE REPLACE')
  do n = 1 to 120
    call lineout file, n copies('-', 70)
  end
  call expect 'UNKNOWN', stream(file, 'C', 'CLOSE')
  found = lines(file, 'C') chars(file) linein(file, 100) charin(file, 5000, 30)
  call charout file, 'changed', 10
  found = found stream(file, 'C', 'SEEK =110 READ LINE') stream(file, 'C', 'QUERY SEEK READ LINE')
  call linein file, 1, 0
  size = 0
  do while lines(file) > 0
    size = size + length(linein(file))
  end
  found = found size charin(file, 1, 20) stream(file, 'C', 'QUERY SIZE')
  call expect 'UNKNOWN', stream(file, 'C', 'CLOSE')
  return found

expect:
  if arg(1) \== arg(2) then exit 'failed' stream(file, 'D')
  return

notready:
  return 'failed' stream(condition('D'), 'D')
