list = 'a b+c'
call inner
exit
inner: procedure expose (list); return
/* expect error: 20 */
