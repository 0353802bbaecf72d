s.1 = 'one'; s.2 = 'two'
call assigns; say s.1 s.2 /* expect: all two */
call drops; say s.1 s.2 /* expect: S.1 two */
call assigns_then_sets; say s.1 s.2 /* expect: last two */
exit
assigns: procedure expose s.1; s. = 'all'; return
drops: procedure expose s.1; drop s.; return
assigns_then_sets: procedure expose s.1; s. = 'all'; s.1 = 'last'; return
