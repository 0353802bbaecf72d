call again
again: procedure
  call again
/* expect error: 11 */
