result = 'before'
call inner /* expect: before 2 */
say result /* expect: returned */
call silent
say result /* expect: RESULT */
call private /* expect: SIGL */
exit
inner: procedure expose result sigl; say result sigl; result = 'inside'; return 'returned'
silent: procedure expose result; result = 'inside'; return
private: procedure; say sigl; return
