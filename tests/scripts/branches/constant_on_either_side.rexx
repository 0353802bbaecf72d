do i = 1 to 5
  x = word('4 5 6 5.0 five', i)
  s = ''
  if x < 5 then s = s 'x<5'
  if 5 < x then s = s '5<x'
  if 5 >= x then s = s '5>=x'
  if 5 = x then s = s '5=x'
  if x == 5 then s = s 'x==5'
  say x':'s
end
/* expect: 4: x<5 5>=x */
/* expect: 5: 5>=x 5=x x==5 */
/* expect: 6: 5<x */
/* expect: 5.0: 5>=x 5=x */
/* expect: five: 5<x */
