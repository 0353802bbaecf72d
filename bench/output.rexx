/* Many lines through SAY, LINEOUT and CHAROUT: a statement of account, and a times table. */
balance = 0
do entry = 1 to 300000
  amount = entry * 37 // 1000 - 480
  balance = balance + amount
  say right(entry, 7) left('Invoice' entry // 5000, 16) right(amount, 8) right(balance, 10)
  if entry // 4 = 0 then call lineout , 'Carried forward:' balance
end
do row = 1 to 15000
  do column = 1 to 12
    call charout , right(row * column, 7)
  end
  say
end
say balance
