call inner
exit
inner: procedure
  procedure
/* expect error: 17.1 */
