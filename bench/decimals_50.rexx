/* Fifty digits: a table of square roots, exponentials and logarithms. */
numeric digits 50
sum = 0
do n = 1 to 500
  x = 1 + n / 250
  sum = sum + square_root(x) * exponential(x) / logarithm(x + 1)
end
say format(sum, , 38)
exit

square_root: procedure
  parse arg x
  root = x
  do 8
    root = (root + x / root) / 2
  end
  return root

exponential: procedure
  parse arg x
  sum = 1
  term = 1
  do k = 1 while term > 1e-50
    term = term * x / k
    sum = sum + term
  end
  return sum

logarithm: procedure
  parse arg x
  power = (x - 1) / (x + 1)
  square = power * power
  sum = 0
  do k = 1 by 2 while power > 1e-50
    sum = sum + power / k
    power = power * square
  end
  return 2 * sum
