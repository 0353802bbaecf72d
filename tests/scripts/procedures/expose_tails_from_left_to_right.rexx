i = 2; s.2 = 'two'; s.!i = 'unused'; name = 'I'; s.name = 'letter'
call index_first /* expect: two */
call index_last /* expect: S.2 letter */
call index_changes
say s.2 s.3 /* expect: second S.3 */
exit
index_first: procedure expose i s.i; say s.i; return
index_last: procedure expose s.i i; k = 'I'; say s.i s.k; return
index_changes: procedure expose i s.i; s.i = 'second'; i = 3; s.i = 'third'; return
