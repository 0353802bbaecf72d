say left('abcdef', 3) /* expect: abc */
say '['left('abc', 5)']' /* expect: [abc  ] */
say left('abc', 12, '.') /* expect: abc......... */
say '['left('abc', 0)']' /* expect: [] */
say left(-1234, 2) /* expect: -1 */
say left(5, 3, 0) + 1 /* expect: 501 */
say left('abcdef', ' 2.0 ') /* expect: ab */
