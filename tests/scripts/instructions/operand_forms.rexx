/* Each operator with two variables, a small constant on either side, and some other constant. */
seven = 7
do 10
  do n = 5 to 9
    line = (n + seven) (n + 3) (3 + n) (n + 0.5)
    line = line '|' (n - seven) (n - 3) (3 - n) (n - 0.5)
    line = line '|' (n * seven) (n * 3) (3 * n) (n * 0.5)
    line = line '|' (n % seven) (n % 3) (30 % n) (n % 1.5)
    line = line '|' (n // seven) (n // 3) (30 // n) (n // 4.3)
    lines.n = line '|' (n / 4) (n ** 2) (+n) (-n)
  end
end
do n = 5 to 9; say lines.n; end
/* expect: 12 8 8 5.5 | -2 2 -2 4.5 | 35 15 15 2.5 | 0 1 6 3 | 5 2 0 0.7 | 1.25 25 5 -5 */
/* expect: 13 9 9 6.5 | -1 3 -3 5.5 | 42 18 18 3.0 | 0 2 5 4 | 6 0 0 1.7 | 1.5 36 6 -6 */
/* expect: 14 10 10 7.5 | 0 4 -4 6.5 | 49 21 21 3.5 | 1 2 4 4 | 0 1 2 2.7 | 1.75 49 7 -7 */
/* expect: 15 11 11 8.5 | 1 5 -5 7.5 | 56 24 24 4.0 | 1 2 3 5 | 1 2 6 3.7 | 2 64 8 -8 */
/* expect: 16 12 12 9.5 | 2 6 -6 8.5 | 63 27 27 4.5 | 1 3 3 6 | 2 0 3 0.4 | 2.25 81 9 -9 */
