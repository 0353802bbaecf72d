say failure("date('X')") /* expect: 40.28 */
say failure("date('')") /* expect: 40.21 */
say failure("date('S', 'March', 'M')") /* expect: 40.28 */
say failure("date('S', , 'S')") /* expect: 40.19 */
say failure("date('S', '29 Feb 1900')") /* expect: 40.19 */
say failure("date('S', '5 mar 2011')") /* expect: 40.19 */
say failure("date('S', '20111301', 'S')") /* expect: 40.19 */
say failure("date('S', '20110100', 'S')") /* expect: 40.19 */
say failure("date('S', '201101011', 'S')") /* expect: 40.19 */
say failure("date('S', '5/3/11', 'E')") /* expect: 40.19 */
say failure("date('S', 367, 'D')") /* expect: 40.19 */
say failure("date('S', 1.5, 'B')") /* expect: 40.19 */
say failure("date('S', 3652059, 'B')") /* expect: 40.18 */
say failure("date('S', '00001231', 'S')") /* expect: 40.18 */
say failure("date('S', 999999999999999999, 'T')") /* expect: 40.18 */
say failure("date('S', , , 'a')") /* expect: 40.91 */
say failure("date('S', , , '--')") /* expect: 40.91 */
say failure("date('W', , , '-')") /* expect: 40.91 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
