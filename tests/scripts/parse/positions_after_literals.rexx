s = 'abcdefghij'
parse var s 'cd' a +3 b; say a b /* expect: cde fghij */
parse var s 'cd' +1 a +2; say a /* expect: de */
parse var s 'cd' +0 a; say a /* expect: cdefghij */
parse var s 'cd' -1 a +1; say a /* expect: b */
parse var s 'cd' a 8 b; say a b /* expect: efg hij */
parse var s 'cd' a 4 b; say a b /* expect: efghij defghij */
parse var s '' -2 a; say a /* expect: ij */
parse var s '?' -2 a; say a /* expect: ij */
parse var s 5 'b' a 1 'b' b +1; say '['a'][' || b']' /* expect: [][b] */
