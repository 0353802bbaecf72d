do i = 1 to 1000; end; say i /* expect: 1001 */
do i = 1 by 3 for 1000; end; say i /* expect: 3001 */
do i = 1 until i * i > 1000; end; say i /* expect: 32 */
do i = 1 to 3; do j = i to 5; end; end; say i j /* expect: 4 6 */
