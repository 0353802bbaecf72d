/* Calls without arguments, of one procedure that the program names. */
parse arg count
sum = 0
do i = 1 to count
  call one
  sum = sum + result
end
say sum
exit

one: procedure; return 1
