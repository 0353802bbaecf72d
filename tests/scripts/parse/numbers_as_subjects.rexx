n = 12345 * 10
parse var n a +2 b +2 c; say a + b + c /* expect: 96 */
parse value 1 / 8 with whole '.' fraction; say whole fraction /* expect: 0 125 */
parse value -1050 with sign +1 a +1 b; say sign a b (b == 50) /* expect: - 1 050 0 */
parse value 1E20 * 3 with m 'E' e; say m e /* expect: 3 +20 */
parse value 42 with a b; say '['a'][' || b']' /* expect: [42][] */
numeric digits 40
parse value 2 ** 100 with 1 head +5 '' -5 tail; say head tail /* expect: 12676 05376 */
