numeric digits 30
do i = 2 ** 31 - 2 to 2 ** 31; end; say i /* expect: 2147483649 */
do i = 2 ** 61 - 3 to 2 ** 61 + 1; end; say i /* expect: 2305843009213693954 */
do i = 3 - 2 ** 61 to -1 - 2 ** 61 by -1; end; say i /* expect: -2305843009213693954 */
do i = 2 ** 63 - 2 to 2 ** 63; end; say i /* expect: 9223372036854775809 */
do i = 0 by 2 ** 60 for 20; end; say i /* expect: 23058430092136939520 */
do i = 1 to 10 ** 25 for 3; end; say i /* expect: 4 */
