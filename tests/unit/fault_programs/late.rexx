/* Code that is made or found during the run. */
return work()

work: procedure
  interpret 'do n = 1 to 3; made.n = twice("a long string" n); end'
  signal value 'ONWARD'
onward:
  trace r
  sum = made.1 || 1 + 2
  trace o
  return sum 'library/outside'(made.3) 'library/area'(3, 4)

twice:
  return arg(1) arg(1)
