/* A thousand digits: pi by the arithmetic-geometric mean, and e by its series. */
numeric digits 1000
a = 1
b = square_root(0.5)
t = 0.25
do step = 0 to 9
  mean = (a + b) / 2
  b = square_root(a * b)
  t = t - 2 ** step * (a - mean) ** 2
  a = mean
end
pi = (a + b) ** 2 / (4 * t)

sum = 0
do x = 1 to 3
  term = 1
  do k = 1 while term > 1e-1000
    sum = sum + term
    term = term * x / k
  end
end
say substr(pi, 961, 20) substr(sum, 961, 20)
exit

square_root: procedure
  parse arg x
  numeric digits 20
  root = 1
  do 6
    root = (root + x / root) / 2
  end
  numeric digits 1000
  do 6
    root = (root + x / root) / 2
  end
  return root
