/* Calls without arguments, through a stem with the names of eight procedures. */
parse arg count
do k = 0 to 7
  names.k = 'GIVE' || k + 1
end
sum = 0
do i = 1 to count
  k = i // 8
  call (names.k)
  sum = sum + result
end
say sum
exit

give1: procedure; return 1
give2: procedure; return 2
give3: procedure; return 3
give4: procedure; return 4
give5: procedure; return 5
give6: procedure; return 6
give7: procedure; return 7
give8: procedure; return 8
