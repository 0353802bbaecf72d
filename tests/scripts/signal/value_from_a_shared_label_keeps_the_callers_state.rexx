s = ''
do i = 1 to 3
  s = s 'item' || jump(i)
end
say s /* expect:  item1 item4 item9 */
exit
jump: signal value 'SQU' || 'ARE'
square: total = 0; do arg(1); total = total + arg(1); end; return total
