s = 'key = value; rest; more'
parse var s k '=' v ';' r; say '['k']['v']['r']' /* expect: [key ][ value][ rest; more] */
parse var s k . '=' v . ';'; say '['k']['v']' /* expect: [key][value] */
parse var s '; ' a '; ' b; say '['a'][' || b']' /* expect: [rest][more] */
parse var s a '?' b '=' c; say '['a'][' || b']['c']' /* expect: [key = value; rest; more][][] */
parse var s a '' b; say '['a'][' || b']' /* expect: [key = value; rest; more][] */
parse var s a 'more' b; say '[' || b']' /* expect: [] */
parse value 'aaaaa' with a 'aa' b 'aa' c; say '['a'][' || b']['c']' /* expect: [][][a] */
parse value 'a  b' with a ' ' b; say '['a'][' || b']' /* expect: [a][ b] */
parse value 'a' || '00'x || 'b' with a '00'x b; say a b /* expect: a b */
