list = 'hidden1 hidden2.'
call outer
say value('hidden1') value('hidden2.7') /* expect: deep deeper */
exit
outer: procedure expose (list); call inner; return
inner: procedure expose (list)
  call value 'hidden1', 'deep'
  interpret 'hidden2.7 = "deeper"'
  return
