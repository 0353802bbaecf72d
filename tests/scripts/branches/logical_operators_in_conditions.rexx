do a = 0 to 1
  do b = 0 to 1
    s = ''
    if a = 1 & b = 1 then s = s 'and'
    if a = 1 | b = 1 then s = s 'or'
    if a && b then s = s 'xor'
    if \(a | b) then s = s 'nor'
    if \a | b & a then s = s 'implies'
    say a b':'s
  end
end
/* expect: 0 0: nor implies */
/* expect: 0 1: or xor implies */
/* expect: 1 0: or xor */
/* expect: 1 1: and or implies */
