a = 'main'
call passes; say a /* expect: main+ */
call hides; say a /* expect: hidden+ */ /* expect: main+ */
call never_names; say a /* expect: main+ */
exit
passes: procedure expose a; call changes; return
hides: procedure; a = 'hidden'; call changes; say a; return
never_names: procedure; call changes; return
changes: procedure expose a; a = a'+'; return
