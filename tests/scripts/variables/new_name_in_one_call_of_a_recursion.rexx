call descend 3
/* expect: 1 LIT */
/* expect: 2 VAR */
/* expect: 3 LIT */
exit
descend: procedure
  parse arg n
  if n > 1 then call descend n - 1
  if n = 2 then call value 'late', n
  say n symbol('late')
  return
