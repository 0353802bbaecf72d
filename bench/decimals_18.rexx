/* Eighteen digits: a ledger in several currencies, and Simpson's rule. */
numeric digits 18
rate.0 = 1.083412
rate.1 = 0.006731
rate.2 = 1.271905
total = 0
tax = 0
seed = 13
do entry = 1 to 90000
  seed = (seed * 1366 + 150889) // 714025
  currency = entry // 3
  amount = seed * 17.35 * rate.currency
  total = total + amount
  tax = tax + trunc(amount * 0.21 / 1.21, 2)
end

slices = 90000
width = 1 / slices
area = 4 + 2
do i = 1 to slices - 1
  x = i * width
  area = area + (2 + i // 2 * 2) * 4 / (1 + x * x)
end
say format(total, , 1) tax format(area * width / 3, , 12)
