signal on syntax
count = 0; s.1 = 0
call inner
say count s.1 /* expect: 11 1 */
exit
inner: procedure expose count s.1
  count = 1; s.1 = 1
  count = count / 0
syntax: count = count + 10; return
