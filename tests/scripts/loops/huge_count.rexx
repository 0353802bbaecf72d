numeric digits 30
n = 0
do 10 ** 25
  n = n + 1
  if n = 3 then leave
end
say n /* expect: 3 */
