say poolid() '['getcaller()']' /* expect: 1 [] */
call outer
exit
outer:
  interpret 'x = inner()'
  return
inner: procedure
  interpret 'say poolid()' /* expect: 3 */
  call getcallstack 'calls.'
  say calls.0':' calls.1',' calls.2 /* expect: 2: 5 INNER, 2 OUTER */
  return 0
