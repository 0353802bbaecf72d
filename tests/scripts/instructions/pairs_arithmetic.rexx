/* Operators that share a dispatch with the next instruction. */
do k = 0 to 40
  a.k = k * k
  g.k.2 = k + 100
end
two = 2
ten = 10
do 10
  do n = 3 to 8
    k = n + 1; line = a.k
    k = n + two; line = line a.k
    k = n - 1; line = line a.k
    k = n - 2; line = line g.k.two
    b.n = n + 1; line = line '|'
    c.n = n + ten; line = line '|' b.n c.n
    line = line (n + 1) * ten
    line = line (n + two) * ten
    line = line n + ten + 1
    line = line n + ten + two
    line = line n / two + ten
    line = line n * 3 + 1
    line = line n * ten + two
    line = line n * ten / 4
    line = line n * ten - two
    line = line n % 2 - ten
    line = line (n - two) * ten
    if n > 5 then k = n + 1; else k = 0
    line = line k
    if n > 5 then k = n + ten; else k = 0
    line = line k
    k = n; k = k + 1
    lines.n = line k
  end
end
do n = 3 to 8; say lines.n; end
/* expect: 16 25 4 101 | | 4 13 40 50 14 15 11.5 10 32 7.5 28 -9 10 0 0 4 */
/* expect: 25 36 9 102 | | 5 14 50 60 15 16 12 13 42 10 38 -8 20 0 0 5 */
/* expect: 36 49 16 103 | | 6 15 60 70 16 17 12.5 16 52 12.5 48 -8 30 0 0 6 */
/* expect: 49 64 25 104 | | 7 16 70 80 17 18 13 19 62 15 58 -7 40 7 16 7 */
/* expect: 64 81 36 105 | | 8 17 80 90 18 19 13.5 22 72 17.5 68 -7 50 8 17 8 */
/* expect: 81 100 49 106 | | 9 18 90 100 19 20 14 25 82 20 78 -6 60 9 18 9 */
