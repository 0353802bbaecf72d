n = 0
do until n = 3
  n = n + 1
  iterate
end
say n /* expect: 3 */
do i = 1 to 9 until i = 2
  do j = 1 to 9; iterate i; end
end
say i /* expect: 2 */
