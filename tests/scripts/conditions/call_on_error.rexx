call on error
result = 'kept'
do i = 1 to 2
  'exit' i
  say 'resumed' result '['condition('C')']'
end
exit
error:
  say rc sigl condition('I') condition('S') arg()
  do 2; 'exit 9'; end
  return 'ignored'
/* expect: 1 4 CALL DELAY 0 */
/* expect: resumed kept [] */
/* expect: 2 4 CALL DELAY 0 */
/* expect: resumed kept [] */
