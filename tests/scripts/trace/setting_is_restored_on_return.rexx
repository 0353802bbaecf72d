trace errors
call inner /* expect: E */
say trace() /* expect: E */
exit
inner: say trace(); trace off; return
