say kind('a') kind('a ') kind(' a') kind('') kind(' ') /* expect: 1 2 0 7 0 */
say kind(1) kind(3 - 2) kind('01') kind(1.0) kind(1.00) kind('+1') /* expect: 3 3 4 5 0 0 */
say kind('a long' 'constant') kind('a long constant ') /* expect: 6 0 */
exit
kind: procedure
  parse arg x
  select
    when x == 'a' then return 1
    when x == 'a ' then return 2
    when x == 1 then return 3
    when x == 01 then return 4
    when x == 1.0 then return 5
    when x == 'a long constant' then return 6
    when x == '' then return 7
    otherwise return 0
  end
