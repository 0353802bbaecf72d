a = 1; b = 2; s.1 = 3; t.2 = 4; t.3 = 5; list = ' a  S. t.2 '
call inner /* expect: 1 B 3 4 T.3 [ a  S. t.2 ] */
say a b s.1 t.2 t.3 list /* expect: x 2 x x 5 b */
call inner /* expect: A 2 S.1 T.2 T.3 [b] */
say a b /* expect: x x */
list = ''
call inner /* expect: A B S.1 T.2 T.3 [] */
exit
inner: procedure expose (list)
  say a b s.1 t.2 t.3 '['list']'
  a = 'x'; b = 'x'; s.1 = 'x'; t.2 = 'x'; t.3 = 'x'; list = 'b'
  return
