say '['subword(' one  two three ', 1, 2)']' /* expect: [one  two] */
say '['subword(' one  two three ', 2)']' /* expect: [two three] */
say '['subword(' one  two three ', 3, 9)']' /* expect: [three] */
say '['subword('one two', 3)']' /* expect: [] */
say '['subword('one two', 1, 0)']' /* expect: [] */
say subword(copies('a b c ', 50), 140, 7) /* expect: b c a b c a b */
