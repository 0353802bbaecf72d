x = 6
select
  when x = 1 then nop
  when x = 2 then nop
  when x = 3 then nop
  when x = 4 then nop
  when x = 5 then nop
end
/* expect error: 7.3 */
/* expect stderr: SELECT on line 2 */
