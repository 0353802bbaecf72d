trace off
call on error name report
call on failure name report
'exit 0'
'exit 3' /* expect: ERROR 3 exit 3 */
'kill -9 $$' /* expect: FAILURE -9 kill -9 $$ */
address nowhere 'anything' /* expect: FAILURE -3 anything */
address path 'no-such-program' /* expect: FAILURE 127 no-such-program */
address path '/' /* expect: FAILURE 126 / */
exit

report: say condition('C') rc condition('D'); return
/* not emulated: QEMU does not tell posix_spawn() that a program could not be started */
