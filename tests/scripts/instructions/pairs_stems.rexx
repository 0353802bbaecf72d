/* Reads and writes of stems that share a dispatch with their neighbours. */
two = 2
nine = 9
do k = 1 to 9
  a.k = k * k
  odd.k = k // 2
  g.k.1 = k + 10
  g.k.2 = k + 20
end
do 10
  do n = 1 to 6
    line = a.n + 1
    line = line a.n + two
    line = line a.n * two
    line = line a.n a.two
    line = line g.n.1 + two
    line = line g.n.1 g.n.2
    k = substr('918273', n, 1); line = line a.k
    line = line'/'substr(line, n, 1)'/'
    if odd.n then line = line 'a'
    if \odd.n then line = line 'b'
    if a.n <= nine then line = line 'c'
    if a.n == 9 then line = line 'd'
    if a.n \== 9 then line = line 'e'
    if n <= two then line = line a.n
    b.n = a.n; line = line '|'
    c.n = line; line = c.n b.n
    lines.n = line
  end
end
do n = 1 to 6; say lines.n; end

do k = 1 to 5; d.k = k; end
do k = 2 to 12 by 2; e.k = k; end
do k = 3 for 5; f.k = k; end
say d.5 d.6 e.12 e.11 f.7 f.8
/* expect: 2 3 2 1 4 13 11 21 81/2/ a c e 1 | 1 */
/* expect: 5 6 8 4 4 14 12 22 1/ / b c e 4 | 4 */
/* expect: 10 11 18 9 4 15 13 23 64/ / a c d | 9 */
/* expect: 17 18 32 16 4 16 14 24 4/1/ b e | 16 */
/* expect: 26 27 50 25 4 17 15 25 49/7/ a e | 25 */
/* expect: 37 38 72 36 4 18 16 26 9/ / b e | 36 */
/* expect: 5 D.6 12 E.11 7 F.8 */
