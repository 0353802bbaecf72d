s.1 = 'one'; s.2 = 'two'; s.4 = 'four'
call inner /* expect: one S.2 S.3 */
say s.1 s.2 s.3 s.4 /* expect: ONE two THREE S.4 */
exit
inner: procedure expose s.1 s.3 s.4
  say s.1 s.2 s.3
  do i = 1 to 3; s.i = word('ONE TWO THREE', i); end
  drop s.4
  return
