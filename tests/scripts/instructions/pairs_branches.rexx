/* Branches that share a dispatch with their neighbours, each taken and not. */
two = 2
ten = 10
do 10
  do n = 3 to 8
    line = n':'
    if n + n \= ten then line = line 'a'
    if n * two <= ten then line = line 'b'
    if n * two >= ten then line = line 'c'
    if n // 2 == 0 then line = line 'd'
    if n // 2 \== 0 then line = line 'e'
    if n // two == 0 then line = line 'f'
    if n // two \== 0 then line = line 'g'
    if pos(n, 357) == 0 then line = line 'h'
    if pos(n, 357) \== 0 then line = line 'i'
    half = ten / 2
    if n < half then line = line ten // n
    lines.n = line
  end
end
do n = 3 to 8; say lines.n; end
/* expect: 3: a b e g i 1 */
/* expect: 4: a b d f h 2 */
/* expect: 5: b c e g i */
/* expect: 6: a c d f h */
/* expect: 7: a c e g i */
/* expect: 8: a c d f h */
