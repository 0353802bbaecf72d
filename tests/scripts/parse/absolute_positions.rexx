s = 'abcdefghij'
parse var s 3 a 6 b; say a b /* expect: cde fghij */
parse var s =3 a =6 b; say a b /* expect: cde fghij */
parse var s 1 a 1 b 5 c; say a b c /* expect: abcdefghij abcd efghij */
parse var s 6 a 3 b 4; say a b /* expect: fghij c */
parse var s 0 a 2; say a /* expect: a */
parse var s a 11 b; say '['a'][' || b']' /* expect: [abcdefghij][] */
parse var s a 999999999 b 9 c; say '['a'][' || b']['c']' /* expect: [abcdefghij][][ij] */
parse value 'one two three' with a b 8 c; say '['a'][' || b']['c']' /* expect: [one][two][ three] */
