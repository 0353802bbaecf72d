log = ''
do i = note('start', 1) for note('for', 9) by note('by', 2) to note('to', 5); end
say log i /* expect:  start for by to 7 */
log = ''
do i = note('start', 1) to note('to', 5) for note('for', 9) by note('by', 2); end
say log i /* expect:  start to for by 7 */
limit = 3; step = 1; count = 0
do i = 1 to limit by step; limit = 100; step = 50; count = count + 1; end
say count i /* expect: 3 4 */
n = 3; count = 0
do n; n = n + 1; count = count + 1; end
say count /* expect: 3 */
exit
note: log = log arg(1); return arg(2)
