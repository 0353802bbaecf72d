s. = 'default'
call inner /* expect: default S.2 */
say s.1 /* expect: default */
drop s.1
call inner /* expect: S.1 S.2 */
say s.1 s.2 /* expect: S.1 default */
exit
inner: procedure expose s.1; say s.1 s.2; return
