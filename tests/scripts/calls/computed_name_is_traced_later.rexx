/* A site that has gone straight to its routine is traced like any other, once that is asked for. */
do i = 1 to 3
  if i = 3 then call ('TRACE') 'A'
  call ('WORK') i
end
call trace 'O'
exit
work: say 'call' arg(1); return
/* expect: call 1 */
/* expect: call 2 */
/* expect: call 3 */
/* expect stderr: *-* */
/* expect stderr: say 'call' arg(1) */
