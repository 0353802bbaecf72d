/* Fractions at the default nine digits: loan schedules, and a projectile with drag. */
paid = 0
do loan = 1 to 1500
  balance = 100000 + loan * 125.50
  rate = (2.5 + loan // 40 / 10) / 1200
  payment = balance * rate / (1 - (1 + rate) ** -240)
  do 240
    interest = balance * rate
    balance = balance + interest - payment
    paid = paid + interest / 1000
  end
end

reach = 0
do shot = 1 to 400
  x = 0
  y = 1.5
  across = 20 + shot / 20
  up = 45 - shot / 20
  do while y > 0
    across = across - 0.0004 * across * across / 10
    up = up - (9.81 + 0.004 * up * abs(up)) * 0.01
    x = x + across * 0.01
    y = y + up * 0.01
  end
  reach = reach + x
end
say format(paid, , 0) format(reach, , 0)
