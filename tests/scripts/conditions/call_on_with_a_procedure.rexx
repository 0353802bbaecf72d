call on error name handler
failures = 0
call work
say failures /* expect: 2 */
exit
work: procedure expose failures; 'exit 1'; 'exit 2'; return
handler: procedure expose failures; failures = failures + 1; return
