/* Each call of `outer` has a new window, without the registers that its callees are known to need.
   `forgetful` makes so many names that the scope forgets them, and the code that used them. */
do round = 1 to 40
  sum = outer(round) + forgetful(round)
  if round // 20 = 0 then say sum
end
/* expect: 82 */
/* expect: 162 */
exit

outer: procedure
  call ('SET') arg(1)
  call ('COPY')
  return result

forgetful: procedure
  call ('SET') arg(1)
  call ('COPY')
  do i = 1 to 50; call value 'V'arg(1)'_'i, i; end
  return value('COPIED') + 1

set: procedure expose hidden; hidden = arg(1) * 2; return
copy: copied = hidden; return copied + 1
