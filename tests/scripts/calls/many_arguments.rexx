call = 'sum(1'
do i = 2 to 300; call = call',' i; end
interpret 'say' call')' /* expect: 300 45150 */
exit
sum: procedure
  total = 0
  do i = 1 to arg(); total = total + arg(i); end
  return arg() total
