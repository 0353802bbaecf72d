/* Each kind of loop, within another. */
two = 2
do 10
  do n = 1 to 5
    line = n':'
    do k = 1 to n; line = line k; end
    do k = n to 1 by -2; line = line k; end
    do k = 7 for n; line = line k; end
    do k = 7 by 3 for 2; line = line k; end
    do k = n by two for n; line = line k; end
    do k = 1 to n for two; line = line k; end
    do k = two to n; line = line k; end
    do n; line = line'*'; end
    do 2; line = line'-'; end
    low = 1; high = 2
    line = line low high
    low = n; high = two
    lines.n = line low high
  end
end
do n = 1 to 5; say lines.n; end
/* expect: 1: 1 1 7 7 10 1 1*-- 1 2 1 2 */
/* expect: 2: 1 2 2 7 8 7 10 2 4 1 2 2**-- 1 2 2 2 */
/* expect: 3: 1 2 3 3 1 7 8 9 7 10 3 5 7 1 2 2 3***-- 1 2 3 2 */
/* expect: 4: 1 2 3 4 4 2 7 8 9 10 7 10 4 6 8 10 1 2 2 3 4****-- 1 2 4 2 */
/* expect: 5: 1 2 3 4 5 5 3 1 7 8 9 10 11 7 10 5 7 9 11 13 1 2 2 3 4 5*****-- 1 2 5 2 */
