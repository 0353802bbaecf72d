/* Big numbers used as strings between sums: reverse-and-add, and the digits of large products. */
numeric digits 6000
stubborn = 0
do start = 1 to 30000
  n = start
  do 200 until n == reverse(n)
    n = n + reverse(n)
  end
  if n \== reverse(n) then stubborn = stubborn + 1
end

leading. = 0
sevens = 0
power = 1
do 12000
  power = power * 3
  first = left(power, 1)
  leading.first = leading.first + 1
  if pos('777', power) > 0 then sevens = sevens + length(power)
end

sum = 0
factorial = 1
do n = 1 to 1200
  factorial = factorial * n
  significant = strip(factorial, 'Trailing', 0)
  do i = 1 to length(significant)
    sum = sum + substr(significant, i, 1)
  end
end
say stubborn leading.1 sevens sum
