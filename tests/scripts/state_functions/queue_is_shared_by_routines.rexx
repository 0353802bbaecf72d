call fill
say queued() /* expect: 3 */
s = ''
do queued(); parse pull item; s = s'['item']'; end
say s queued() /* expect: [0][1.50][] 0 */
exit
fill: procedure; queue 1.50; queue; push 1 - 1; return
