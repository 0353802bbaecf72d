/* Instructions that go on in other code. */
sum = 0
do n = 1 to 40
  interpret 'do k = 1 to 3; sum = sum + n * k; end'
end
say sum

n = 0
again:
  n = n + 1
  if n < 0 then signal next
  signal value 'NE' || 'XT'
next:
  if n < 100 then signal again
say n sigl

signal on syntax
leave
syntax: say rc
exit 3
/* expect status: 3 */
/* expect: 4920 */
/* expect: 100 12 */
/* expect: 28 */
