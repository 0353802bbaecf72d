signal on syntax
x = 1 + text()
syntax: say sigl /* expect: 2 */
exit
text:
  return 'text'
