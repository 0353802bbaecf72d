/* Templates on whole numbers, strict order, and dropping an element. */
sum = 0
do n = 1 to 300
  parse var n '' -1 digit
  square = n * n
  parse value n square with low high
  parse value n 'x,y' with first . ',' rest
  kept.n = first
  if n // 3 = 0 then drop kept.n
  sum = sum + digit + high - low + (n << 2) + (symbol('kept.n') == 'VAR')
end
say sum
/* expect: 9001561 */
