say depth(1000000) /* expect: 1000000 */
exit
depth: procedure
  if arg(1) = 0 then return 0
  return 1 + depth(arg(1) - 1)
