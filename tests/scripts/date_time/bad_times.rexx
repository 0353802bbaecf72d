say failure("time('X')") /* expect: 40.28 */
say failure("time('N', 1, 'E')") /* expect: 40.28 */
say failure("time('N', , 'N')") /* expect: 40.19 */
say failure("time('E', '01:00:00')") /* expect: 40.29 */
say failure("time('N', '24:00:00')") /* expect: 40.19 */
say failure("time('N', '1:00:00')") /* expect: 40.19 */
say failure("time('N', '01:60:00')") /* expect: 40.19 */
say failure("time('N', '13:00pm', 'C')") /* expect: 40.19 */
say failure("time('N', '01:02:03.5', 'L')") /* expect: 40.19 */
say failure("time('N', 24, 'H')") /* expect: 40.19 */
say failure("time('N', -1, 'S')") /* expect: 40.19 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
