x = 9
select
  when x = 1 then say 'one'
  when x = 2 then say 'two'
  when x = 3 then say 'three'
  when x = change() then say 'changed'
  when x = 4 then say 'four' /* expect: four */
  when x = 5 then say 'five'
  when x = 9 then say 'nine'
end
exit
change: x = 4; return 0
