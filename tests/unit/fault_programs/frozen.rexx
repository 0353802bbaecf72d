/* It runs out of fuel in the loop, with something of every kind to be frozen. */
return work()

work: procedure
  file = 'kept.txt'
  call stream file, 'C', 'CLOSE'
  signal on notready
  if stream(file, 'C', 'OPEN BOTH REPLACE') \== 'READY:' then return 'failed' stream(file, 'D')
  call lineout file, 'the first line'
  call lineout file, 'the second line'
  first = linein(file, 1)
  call desbuf
  queue 'a line in the queue'
  numeric digits 50
  big = 2 ** 150
  name.first.1 = copies(first, 3)
  interpret 'sum = count(big)'
  parse pull line
  return sum name.first.1 line linein(file)

count: procedure expose name.
  do n = 1 to 1000
    select
      when n // 500 = 0 then name.n = 'every five hundredth'
      otherwise nop
    end
  end
  return arg(1) + n name.500

notready:
  return 'failed' stream(file, 'D')
