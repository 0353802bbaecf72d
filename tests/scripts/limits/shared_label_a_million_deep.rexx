n = 0
say depth() /* expect: 1000000 */
exit
depth:
  if n = 1000000 then return 0
  n = n + 1
  do 1; return 1 + depth(); end
