call on notready
n = 0
do i = 1 to 3
  if linein('no such file') == '' then say n
end
/* expect: 1 */
/* expect: 2 */
/* expect: 3 */
exit
notready: n = n + 1; return
