s.1 = 'one'
call fill; say s.1 s.2 fresh.1 /* expect: one two new */
call reset; say s.1 s.99 /* expect: 0 0 */
call forget; say s.1 s. /* expect: S.1 S. */
exit
fill: procedure expose s. fresh.; s.2 = 'two'; fresh.1 = 'new'; return
reset: procedure expose s.; s. = 0; return
forget: procedure expose s.; drop s.; return
