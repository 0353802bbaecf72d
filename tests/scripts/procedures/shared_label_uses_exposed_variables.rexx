total = 0
call outer
say total scratch /* expect: 3 SCRATCH */
exit
outer: procedure expose total; call add 1; call add 2; return
add: scratch = arg(1); call deeper; return
deeper: procedure expose total scratch; total = total + scratch; return
