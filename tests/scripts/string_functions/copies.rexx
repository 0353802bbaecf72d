say copies('ab', 3) /* expect: ababab */
say '['copies('ab', 0)']' /* expect: [] */
say copies('ab', 1) /* expect: ab */
say copies('-', 30) /* expect: ------------------------------ */
say copies(12, 3) + 1 /* expect: 121213 */
say '['copies('', 999999999)']' /* expect: [] */
say countstr('abc', copies('abc', 50000)) /* expect: 50000 */
