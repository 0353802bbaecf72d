s = '  one   two   three  '
parse var s a; say '['a']' /* expect: [  one   two   three  ] */
parse var s a b; say '['a'][' || b']' /* expect: [one][  two   three  ] */
parse var s a b c; say '['c']' /* expect: [  three  ] */
parse var s a b c .; say '['c']' /* expect: [three] */
parse var s . . . d; say '['d']' /* expect: [ ] */
parse var s . . . d e; say '['d']['e']' /* expect: [][] */
parse value '' with a b; say '['a'][' || b']' /* expect: [][] */
parse value with a; say '['a']' /* expect: [] */
