first = 'a second a'; second = 'b first i s.i'; a = 1; b = 2; i = 5; s.5 = 3
call inner
say a b s.5 /* expect: 2 3 4 */
exit
inner: procedure expose a (first) (second) b
  a = a + 1; b = b + 1; s.5 = s.5 + 1
  return
