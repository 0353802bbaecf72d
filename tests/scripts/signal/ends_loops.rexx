do i = 1 to 5
  do j = 1 to 5
    if i * j = 6 then signal out
  end
end
out: say i j /* expect: 2 3 */
do 2; say 'new loop'; end /* expect: new loop */ /* expect: new loop */
leave
/* expect error: 28.1 */
