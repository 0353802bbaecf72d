n = 0
call descend
say n s.1000000 /* expect: 1000000 1000000 */
exit
descend: procedure expose n s.
  n = n + 1; s.n = n
  if n < 1000000 then call descend
  return
