/* Division that has seen only small positive numbers meets every sign and size. */
numeric digits 20
do i = 1 to 300; call divide i + 9, i; end
say divide(-7, 2) divide(7, -2) divide(-7, -2) /* expect: -3,-1,-1,-3 -3,1,1,3 3,-1,-1,-3 */
say divide(4294967296, 3) /* expect: 1431655765,1,1073741824,0 */
say divide(5, 4294967297) /* expect: 0,5,1,1 */
say divide(-9223372036854775808, -1) /* expect: 9223372036854775808,0,-2305843009213693952,0 */
sum = 0
do i = 300 to -301 by -1; sum = sum + i % 8 + i // 8; end
say sum /* expect: -42 */
exit
divide: procedure
  parse arg a, b
  return a % b','a // b','a % 4','a // 4
