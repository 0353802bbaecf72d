b = 'set'; c = 'set'
parse value 'one two' with a, b, c
say '['a'][' || b']['c']' /* expect: [one two][][] */
parse var a , a
say '['a']' /* expect: [] */
