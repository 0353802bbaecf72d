s = 'abcdefghij'
parse var s a +2 b +3 c; say a b c /* expect: ab cde fghij */
parse var s 5 a +2 -4 b +1; say a b /* expect: ef c */
parse var s 5 a -2 b; say a b /* expect: efghij cdefghij */
parse var s 5 a +0 b; say a b /* expect: efghij efghij */
parse var s 3 a -99 b +1; say a b /* expect: cdefghij a */
parse var s 3 a +99 b -1 c; say '['a'][' || b']['c']' /* expect: [cdefghij][][j] */
