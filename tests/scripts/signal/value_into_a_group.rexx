signal value 'INSIDE'
if 1 then do
  inside: nop
end
/* expect error: 16.2 */
