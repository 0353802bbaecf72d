/* Fixed-column records with zero-filled amounts and dates, and a report with control breaks. */
numeric digits 15
first_day = date('B', '20230101', 'S')
do i = 1 to 40000
  record.i = right(1000 + i % 50, 6, 0) || date('S', first_day + i * 7 // 700, 'B') ||,
             left('CUSTOMER' i % 50, 20) || substr('DCC', i // 3 + 1, 1) ||,
             right(i * 7919 // 10000000, 9, 0)
end
previous = ''; total = 0; balance = 0
do i = 1 to 40000
  parse var record.i account 7 day 15 name 35 side 36 cents
  if account \= previous then do
    if previous \= '' then say right('TOTAL', 40, '.') money(balance)
    total = total + balance; balance = 0; previous = account
  end
  if \datatype(cents, 'W') then exit 1
  amount = cents / 100
  if side = 'D' then amount = -amount
  age = first_day + 730 - date('B', day, 'S')
  interest = format(amount * 0.045 * age / 365, , 2)
  balance = balance + amount + interest
  say account date('E', day, 'S') left(strip(name), 16) format(age, 4) money(amount),
      format(interest, 8, 2)
end
say money(total)
exit

money: procedure
  parse value format(abs(arg(1)), , 2) with whole '.' fraction
  do at = length(whole) - 3 to 1 by -3
    whole = insert(',', whole, at)
  end
  return right(whole'.'fraction, 16) || word('CR -- DB', 2 - sign(arg(1)))
