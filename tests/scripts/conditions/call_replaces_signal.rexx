signal on error
call on error
'exit 1'
call off error
'exit 2'
say 'finished' rc
exit
error: say condition('I'); return
/* expect: CALL */
/* expect: finished 2 */
