say 'before' descend(3) 'after' /* expect: before 3 2 1 bottom 1 2 3 after */
say value('v3_40') value('v1_1') /* expect: 40 1 */
exit
descend:
  if arg(1) = 0 then return 'bottom'
  do i = 1 to 40; call value 'v'arg(1)'_'i, i; end
  return arg(1) descend(arg(1) - 1) arg(1)
