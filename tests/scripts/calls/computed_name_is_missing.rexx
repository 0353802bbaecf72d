name = 'NO_SUCH_ROUTINE'
call (name)
/* expect error: 43.1 */
