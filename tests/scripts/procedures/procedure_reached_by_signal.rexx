call first
exit
first: signal second
second: procedure
/* expect error: 17.1 */
