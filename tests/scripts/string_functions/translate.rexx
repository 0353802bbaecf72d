say translate('abc-1') /* expect: ABC-1 */
say translate('abcabc', 'x', 'b') /* expect: axcaxc */
say translate('abcabc', '12', 'abc', '.') /* expect: 12.12. */
say '['translate('a.b.c.', , '.')']' /* expect: [a b c ] */
say translate('aaaaaa', '12', 'aa') /* expect: 111111 */
say translate('4123', 'abcd', '1234') /* expect: dabc */
say translate('hello, world', 'ABCDEFGHIJKLX', 'abcdefghijkll') /* expect: HELLo, worLD */
say translate('0001FF'x, 'ab', , '?') /* expect: ab? */
say translate('abcdef', 'xyz', '') /* expect: abcdef */
say translate(copies('a-', 50), '+', '-') == copies('a+', 50) /* expect: 1 */
