call outer /* expect: 3 kept */
say count /* expect: COUNT */
exit
outer: procedure
  call start; call step; call step; call show
  return
start: procedure expose count list.; count = 1; list.1 = 'kept'; return
step: procedure expose count; count = count + 1; return
show: procedure expose list. count; say count list.1; return
