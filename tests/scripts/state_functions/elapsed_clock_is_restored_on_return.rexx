call time 'Reset'
do until time('Elapsed') > 0.02; end
call resets
say time('Elapsed') > 0.02 /* expect: 1 */
exit
resets: say time('Reset') > 0.02; return
/* expect: 1 */
