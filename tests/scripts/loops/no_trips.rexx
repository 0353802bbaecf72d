do 0; say 'never'; end
do i = 5 to 4; say 'never'; end; say i /* expect: 5 */
do i = 4 to 5 by -1; say 'never'; end; say i /* expect: 4 */
do i = 7 for 0; say 'never'; end; say i /* expect: 7 */
do while 0; say 'never'; end
do i = 2 to 1 while noisy(); end
do 0 while noisy(); end
exit
noisy: say 'never'; return 1
