/* The twin of ../typed/fibonacci.crexx. */
parse arg rounds
total = 0
do round = 1 to rounds
  total = total + fibonacci(20 + round // 2)
end
say total
exit

fibonacci: procedure
  parse arg n
  if n < 2 then return n
  return fibonacci(n - 1) + fibonacci(n - 2)
