do i = 1 to 5
  x = copies(' ', word('0 1 7 8 40', i))
  if x = '' then s = 'blank'; else s = 'text'
  if x == '' then s = s 'empty'
  if x'0' \= '' then s = s 'zero'
  say s
end
/* expect: blank empty zero */
/* expect: blank zero */
/* expect: blank zero */
/* expect: blank zero */
/* expect: blank zero */
