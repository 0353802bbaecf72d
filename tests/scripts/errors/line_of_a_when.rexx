x = 'text'
select
  when x = 1 then nop
  when x + 1 then nop
end
/* expect error: 41.1 */
/* expect stderr: line 4 */
