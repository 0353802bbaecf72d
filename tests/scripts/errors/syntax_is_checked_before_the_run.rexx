say 'never'
exit
say (1
/* expect error: 36 */
