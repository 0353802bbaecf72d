sum = 0
do i = 1 to 3000; sum = sum + fresh(i); end
say sum /* expect: 9003000 */
exit
fresh: procedure
  if symbol('v' || arg(1) - 1) == 'VAR' then return 'left over'
  call value 'v'arg(1), arg(1)
  interpret 'w'arg(1) '= v'arg(1) '* 2'
  return value('w'arg(1))
