/* More pairs of a site and a name than the table starts with, and names that are made afresh. */
do round = 1 to 3
  sum = 0
  do i = 1 to 12
    call ('ROUTINE_'i); sum = sum + result
    call ('ROUTINE_' || 13 - i); sum = sum + 100 * result
  end
  say sum
end
/* expect: 7878 */
/* expect: 7878 */
/* expect: 7878 */
do i = 12 to 13
  call ('ROUTINE_'i)
end
/* expect error: 43.1 */

routine_1: procedure; return 1
routine_2: return 2
routine_3: procedure; return 3
routine_4: return 4
routine_5: procedure; return 5
routine_6: return 6
routine_7: procedure; return 7
routine_8: return 8
routine_9: procedure; return 9
routine_10: return 10
routine_11: procedure; return 11
routine_12: return 12
