say right('abcdef', 2) /* expect: ef */
say '['right('abc', 5)']' /* expect: [  abc] */
say right(7, 3, 0) /* expect: 007 */
say right(123, 3, 0) /* expect: 123 */
say right(1203, 2) /* expect: 03 */
say right(1203, 1) /* expect: 3 */
say right(-5, 1) /* expect: 5 */
say right(-5, 4, 0) /* expect: 00-5 */
say right('abc', 30, '.') /* expect: ...........................abc */
