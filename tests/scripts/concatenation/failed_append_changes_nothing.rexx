s = 'a string too long' 'to be inline'; zero = 0
signal on syntax
s = s 'and more' 1 / zero
syntax: say s /* expect: a string too long to be inline */
signal on novalue
s = s 'and more' missing
novalue: say s /* expect: a string too long to be inline */
