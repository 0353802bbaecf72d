/* DO OVER, and a call by a computed name. */
square.2 = 4
square.3 = 9
sum = 0
do 40
  do tail over square.
    sum = sum + tail * square.tail
  end
end
say sum /* expect: 1400 */

name = 'ADD'
do n = 1 to 100
  call (name) n
  do k = 1 to 3; sum = sum + k; end
end
say sum /* expect: 7050 */
exit

add: procedure expose sum
  sum = sum + arg(1)
  return
