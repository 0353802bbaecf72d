if 0 then call no_such_routine
say 'reached' /* expect: reached */
say no_such_routine(1)
/* expect error: 43.1 */
/* expect stderr: NO_SUCH_ROUTINE */
