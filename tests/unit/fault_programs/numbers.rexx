/* Numbers in each of their forms, up to those that GMP works on. */
return work()

work: procedure
  numeric digits 30
  short = (2 ** 70 / 3) format(1 / 7, 3, 20) trunc(22 / 7, 15)
  numeric digits 200
  middling = 7 ** 150 // 1000003 ** 9
  numeric digits 15000
  long = 3 ** 14000
  product = long * (long + 1)
  quotient = product % (long - 1)
  return short middling right(product, 20) right(quotient, 20) (x2d(d2x(long)) = long)
