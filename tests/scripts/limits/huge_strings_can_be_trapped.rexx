big = copies('x', 1000000)
call try 'copies(big, 999999999)' /* expect: 5 */
say length(big) /* expect: 1000000 */
exit
try: signal on syntax; interpret 'x =' arg(1); say 'no error'; return
syntax: say rc; return
