call time 'R'
do until time('E') > 0.002
end
call reset
say time('E') > 0.002 /* expect: 1 */
exit

reset:
    call time 'R'
    return
