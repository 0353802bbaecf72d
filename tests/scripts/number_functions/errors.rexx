say try("abs('a')") /* expect: error 40.11 */
say try("sign('1e1000000000')") /* expect: error 40.9 */
say try("max(1, 'b')") /* expect: error 40.11 */
say try("min(1, , 2)") /* expect: error 40.5 */
say try("trunc(1, -1)") /* expect: error 40.13 */
say try("trunc(1, 0.5)") /* expect: error 40.12 */
say try("format(-123, 3)") /* expect: error 40.38 */
say try("format(1e12, , , 1)") /* expect: error 40.38 */
say try("format(1, 999999999999999)") /* expect: error 5.1 */
say try("c2d('FFFFFFFF'x)") /* expect: error 40.35 */
say try("x2d(copies(7, 99))") /* expect: error 40.35 */
say try("x2d('1 2')") /* expect: error 40.25 */
say try("d2x(-1)") /* expect: error 40.13 */
say try("d2c(1.5)") /* expect: error 40.12 */
say try("d2x(1234567890)") /* expect: error 40.12 */
say try("datatype(1, 'Q')") /* expect: error 40.28 */
exit

try:
  signal on syntax
  interpret 'answer =' arg(1)
  return answer
syntax:
  return 'error' .mn
