numeric digits 40
s = ''; n = 0; agreed = 0
do i = 1 to 35
  s = s || (i // 9 + 1)
  n = n * 10 + i // 9 + 1
  agreed = agreed + (s == n & s + 1 = n + 1 & length(s) = i)
end
say agreed /* expect: 35 */
