n = 0
again: n = n + 1
do 2
  if n < 1000 then interpret 'do 3; interpret "signal again"; end'
end
say n sigl /* expect: 1000 4 */
