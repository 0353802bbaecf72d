/* Calls of external files, from Classic code to typed and back. */
call lineout 'twice.rexx', 'return 2 * arg(1)'
call lineout 'twice.rexx'
call lineout 'total.crexx', 'options levelb; namespace total expose total'
call lineout 'total.crexx', 'total: procedure = .int; arg last = .int; sum = 0'
call lineout 'total.crexx', 'do n = 1 to last; part = .int; part = twice(n); sum = sum + part; end'
call lineout 'total.crexx', 'return sum'
call lineout 'total.crexx'
do n = 1 to 40
  sum = total(n) + twice(n)
end
say sum /* expect: 1720 */
/* A loop is only compiled if it has enough other work to pay for such a call. */
do n = 1 to 100
  sum = sum + twice(n)
  do 30; sum = sum + 1; end
end
say sum /* expect: 14820 */
