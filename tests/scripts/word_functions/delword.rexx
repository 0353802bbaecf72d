say delword('one two  three four', 2, 2) /* expect: one four */
say '['delword('one two three ', 3)']' /* expect: [one two ] */
say '['delword('  one two', 1, 1)']' /* expect: [  two] */
say '['delword('one two  ', 2, 5)']' /* expect: [one ] */
say delword('one two', 3) /* expect: one two */
say delword('one two', 1, 0) /* expect: one two */
