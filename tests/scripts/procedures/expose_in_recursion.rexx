calls = 0; log = ''
say fibonacci(10) calls length(log) /* expect: 55 177 177 */
exit
fibonacci: procedure expose calls log
  calls = calls + 1; log = log'.'
  if arg(1) < 2 then return arg(1)
  return fibonacci(arg(1) - 1) + fibonacci(arg(1) - 2)
