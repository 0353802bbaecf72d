say try("'a' + 1") /* expect: error 41.1 */
say try("1 * ''") /* expect: error 41.2 */
say try("-'1 2'") /* expect: error 41.3 */
say try("'1e1000000000' + 1") /* expect: error 41.7 */
say try("1 / 0.0") /* expect: error 42.3 */
say try("1 // 0") /* expect: error 42.3 */
say try("0 ** -1") /* expect: error 42.3 */
say try("2 ** 0.5") /* expect: error 26.8 */
say try("2 ** 1e9") /* expect: error 26.8 */
say try("1e9 % 1") /* expect: error 26.11 */
say try("1e9 // 1") /* expect: error 26.12 */
say try("1e999999999 * 10") /* expect: error 42.1 */
say try("1e-999999999 / 10") /* expect: error 42.2 */
say try("100 ** 999999999") /* expect: error 42.1 */
say try("100 ** -999999999") /* expect: error 42.2 */
numeric digits 999999999
say try("2 ** (10 ** 20)") /* expect: error 42.1 */
say try("9 ** 999999999") /* expect: error 5.1 */
exit

try:
  signal on syntax
  interpret 'answer =' arg(1)
  return answer
syntax:
  return 'error' .mn
