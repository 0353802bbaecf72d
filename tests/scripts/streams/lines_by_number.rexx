do i = 1 to 20000
  call lineout 'f', i
end
wrong = 0
do i = 20000 to 1 by -1
  wrong = wrong + (linein('f', i) \== i) + (lines('f', 'C') \= 20000 - i)
end
do i = 1 to 200
  n = i * 7919 // 20000 + 1
  wrong = wrong + (linein('f', n) \== n)
end
say wrong /* expect: 0 */
