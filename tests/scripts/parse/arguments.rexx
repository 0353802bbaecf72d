call show 'a b', , ' c '
/* expect: [a][b][][ c ][] */
/* expect: [c] a b */
exit
show:
  parse arg a b, c, d, e
  say '['a'][' || b']['c']['d']['e']'
  a = 'changed'
  parse arg , , d .
  parse arg first
  say '['d']' first
  return
