call fill /* expect: LIT */ /* expect: kept value number 1 value number 2000 */
say value('v7') /* expect: V7 */
call fill /* expect: LIT */ /* expect: kept value number 1 value number 2000 */
exit
fill: procedure
  kept = 'kept'
  say symbol('v7')
  do i = 1 to 2000; call value 'v'i, 'value number' i; end
  say kept value('v1') value('v2000')
  return
