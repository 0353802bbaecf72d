/* Counters that cross the edges of machine words, and of DIGITS, in the middle of a loop. */
numeric digits 20
do 30; call count 1, 30, 1, 999; end
say count(1, 9223372036854775807, 1, 300) /* expect: 300 300 */
say count(2305843009213693900, 2305843009213694100, 1, 999) /* expect: 201 2305843009213694101 */
say count(9223372036854775700, 9223372036854775807, 1, 999) /* expect: 108 9223372036854775808 */
say count(-4611686018427387800, -4611686018427388000, -2, 999) /* expect: 101 -4611686018427388002 */
numeric digits 4
say count(9900, 20000, 1, 300) /* expect: 300 1.000E+4 */
exit
count: procedure
  parse arg first, last, step, most
  trips = 0
  do i = first to last by step
    trips = trips + 1
    if trips = most then leave
  end
  return trips i
