call first
exit
first: say 'first' /* expect: first */
second: procedure
/* expect error: 17.1 */
