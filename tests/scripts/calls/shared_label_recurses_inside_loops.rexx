leaves = 0
call branch 4; say leaves /* expect: 24 */
/* The limit and step belong to the call; the control variable is shared. */
s = ''
call span 1; say s /* expect:  2:10 2:12 1:14 1:15 1:16 */
exit
branch:
  if arg(1) = 0 then leaves = leaves + 1
  do arg(1); call branch arg(1) - 1; end
  return
span:
  do i = 10 to 20 - 4 * arg(1) by arg(1)
    if arg(1) = 1 & i = 10 then call span 2
    s = s arg(1)':'i
  end
  return
