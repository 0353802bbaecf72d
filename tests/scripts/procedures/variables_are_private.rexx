a = 'outer'; s.1 = 'outer'
call inner /* expect: A S.1 */
call inner /* expect: A S.1 */
say a s.1 b /* expect: outer outer B */
exit
inner: procedure
  say a s.1
  a = 'inner'; s.1 = 'inner'; b = 'inner'
  return
