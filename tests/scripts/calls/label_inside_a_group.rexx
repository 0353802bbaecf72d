call inside
exit
do 2
  inside: nop
end
/* expect error: 16.3 */
