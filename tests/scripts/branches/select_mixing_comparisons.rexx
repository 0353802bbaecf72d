say kind('x') kind(' x') kind(1) kind(1.0) kind(1000) kind('1e3') /* expect: 1 2 3 4 5 5 */
say kind('y') kind('z ') kind(70) kind(7) kind(0.50) kind('e') /* expect: 6 6 7 8 9 0 */
exit
kind: procedure
  parse arg x
  select
    when x == 'x' then return 1
    when x = 'x' then return 2
    when x == 1 then return 3
    when x = 1 then return 4
    when x = '1E3' then return 5
    when x = 'y' | x = 'z' then return 6
    when length(x) = 2 then return 7
    when x = 70 | x = 7 then return 8
    when x = .5 then return 9
    otherwise return 0
  end
