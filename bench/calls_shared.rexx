/* Labels without PROCEDURE, some recursive: a calculator by recursive descent. */
checksum = 0
do round = 1 to 20000
  text = '('round'+17)*3-(4+'round // 97')*(2+(9-5)*6)+120*(7-'round // 7');'
  position = 0
  call advance
  checksum = (checksum * 31 + expression()) // 1000003
end
say checksum
exit

advance:
  position = position + 1
  next = substr(text, position, 1)
  return

accept:
  if next \== arg(1) then return 0
  call advance
  return 1

expression:
  return more_terms(term())

more_terms:
  if accept('+') then return more_terms(arg(1) + term())
  if accept('-') then return more_terms(arg(1) - term())
  return arg(1)

term:
  return more_factors(factor())

more_factors:
  if accept('*') then return more_factors(arg(1) * factor())
  return arg(1)

factor:
  if accept('(') then return expression() * accept(')')
  number = 0
  do while next >= '0' & next <= '9'
    number = number * 10 + next
    call advance
  end
  return number
