signal on lostdigits
x = 1234567891 + 1
say 'never'
lostdigits: say sigl /* expect: 2 */
