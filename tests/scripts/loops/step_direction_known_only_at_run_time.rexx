do step = -2 to 2 by 4
  s = ''
  do i = 0 to step * 2 by step; s = s i; end
  say s
end
/* expect:  0 -2 -4 */
/* expect:  0 2 4 */
