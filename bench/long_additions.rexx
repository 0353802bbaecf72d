/* Sums of numbers with up to thousands of digits: Fibonacci numbers and Pascal's triangle. */
numeric digits 20000
previous = 0
current = 1
do 30000
  next = previous + current
  previous = current
  current = next
end

row. = 0
row.0 = 1
do n = 1 to 900
  do k = n to 1 by -1
    before = k - 1
    row.k = row.k + row.before
  end
end
say length(current) right(current, 12) length(row.450) left(row.450, 12)
