call choose /* expect: its own name */
signal on novalue
call choose
exit 1
novalue: say condition('D') sigl /* expect: X 9 */
exit
choose:
  select
    when x = 'A' then say 'a'
    when x = 'B' then say 'b'
    when x = 'C' then say 'c'
    when x = 'D' then say 'd'
    when x = 'X' then say 'its own name'
  end
  return
