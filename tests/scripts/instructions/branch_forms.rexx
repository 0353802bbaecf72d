/* Each comparison as a branch, with each form of operands, below, at and above the other. */
seven = 7
do 10
  do n = 5 to 9
    line = n
    line = line '|'
    if n < seven then line = line 'a'
    if n < 7 then line = line 'b'
    if 7 < n then line = line 'c'
    if n < 7.0 then line = line 'd'
    line = line '|'
    if n = seven then line = line 'a'
    if n = 7 then line = line 'b'
    if 7 = n then line = line 'c'
    if n = 7.0 then line = line 'd'
    line = line '|'
    if n <= seven then line = line 'a'
    if n <= 7 then line = line 'b'
    if 7 <= n then line = line 'c'
    if n <= 7.0 then line = line 'd'
    line = line '|'
    if n > seven then line = line 'a'
    if n > 7 then line = line 'b'
    if 7 > n then line = line 'c'
    if n > 7.0 then line = line 'd'
    line = line '|'
    if n \= seven then line = line 'a'
    if n \= 7 then line = line 'b'
    if 7 \= n then line = line 'c'
    if n \= 7.0 then line = line 'd'
    line = line '|'
    if n >= seven then line = line 'a'
    if n >= 7 then line = line 'b'
    if 7 >= n then line = line 'c'
    if n >= 7.0 then line = line 'd'
    lines.n = line
  end
end
do n = 5 to 9; say lines.n; end
/* expect: 5 | a b d | | a b d | c | a b c d | c */
/* expect: 6 | a b d | | a b d | c | a b c d | c */
/* expect: 7 | | a b c d | a b c d | | | a b c d */
/* expect: 8 | c | | c | a b d | a b c d | a b d */
/* expect: 9 | c | | c | a b d | a b c d | a b d */
