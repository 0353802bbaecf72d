sum = 0
do i = 1 to 6
  if i = 3 then trace results
  sum = sum + i * 100
  if i = 4 then trace off
end
say sum i /* expect: 2100 7 */
/* expect stderr: "600" */
/* expect stderr: "1000" */
