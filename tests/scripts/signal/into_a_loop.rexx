signal inside
do 2
  inside: nop
end
/* expect error: 16.2 */
