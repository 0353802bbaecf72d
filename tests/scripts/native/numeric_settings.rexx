/* A routine that was compiled under one NUMERIC setting is called under others. */
do 300; call show 1.25; end
say result /* expect: 1 0 12500.00 */
numeric fuzz 3
say show(1.25) /* expect: 0 1 12500.00 */
numeric fuzz 0
numeric digits 4
say show(1.25) /* expect: 0 1 1.250E+4 */
numeric form engineering
say show(1.25) /* expect: 0 1 12.50E+3 */
numeric digits 9
do i = 1 to 300
  if i = 250 then numeric fuzz 2
  if 100000000 + i = 100000000 + i + 1 then last = i
  if i = 249 then say symbol('last') /* expect: LIT */
end
say last /* expect: 300 */
exit
show: procedure
  parse arg x
  y = x + 0.0000001
  return (x < y) (x = y) x * 10000
