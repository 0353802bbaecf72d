say '['space('  a  b   c ')']' /* expect: [a b c] */
say space('a b  c', 0) /* expect: abc */
say space(' a b  c', 2, '-') /* expect: a--b--c */
say space('a b', 1, '-') /* expect: a-b */
say '['space('    ')']' /* expect: [] */
say space('1 2 3', 0) + 1 /* expect: 124 */
say space(copies('abc   ', 100), 1, ',')',' == copies('abc,', 100) /* expect: 1 */
say space('a' copies(' ', 200) copies('b', 200)) == 'a' copies('b', 200) /* expect: 1 */
say c2x(space('09 41 09 20 42 0A'x)) c2x(space('41 09 42'x)) /* expect: 4120420A 412042 */
