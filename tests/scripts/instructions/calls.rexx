/* Each way into a routine, and out of it. */
shared = 0
names = 'shared'
do 10
  do n = 1 to 5
    line = add(n, 10) double(n)
    call count
    call add n, n
    line = line result sigl
    call listed n
    lines.n = line shared
  end
end
do n = 1 to 5; say lines.n; end
exit

add: procedure
  parse arg left, right
  return left + right

double: procedure
  parse arg number
  return 2 * number

count:
  shared = shared + 1
  return

listed: procedure expose (names)
  shared = shared + arg(1)
  return
/* expect: 11 2 2 8 182 */
/* expect: 12 4 4 8 185 */
/* expect: 13 6 6 8 189 */
/* expect: 14 8 8 8 194 */
/* expect: 15 10 10 8 200 */
