say failure("left('a', -1)") /* expect: 40.13 */
say failure("left('a', 1.5)") /* expect: 40.12 */
say failure("right('a', 'b')") /* expect: 40.12 */
say failure("right(1, 1, 'ab')") /* expect: 40.23 */
say failure("center('a', 3, '')") /* expect: 40.23 */
say failure("substr('abc', 0, 1)") /* expect: 40.14 */
say failure("substr('abc', -1, 1)") /* expect: 40.14 */
say failure("substr('abc', 1, 1, 'ab')") /* expect: 40.23 */
say failure("pos('a', 'b', 0)") /* expect: 40.14 */
say failure("lastpos('a', 'b', 0)") /* expect: 40.14 */
say failure("delstr('a', 0)") /* expect: 40.14 */
say failure("insert('a', 'b', -1)") /* expect: 40.13 */
say failure("overlay('a', 'b', 0)") /* expect: 40.14 */
say failure("copies('a', -1)") /* expect: 40.13 */
say failure("abbrev('a', 'a', -1)") /* expect: 40.13 */
say failure("compare('a', 'a', '')") /* expect: 40.23 */
say failure("strip('a', 'X')") /* expect: 40.28 */
say failure("strip('a', '')") /* expect: 40.21 */
say failure("verify('a', 'b', 'X')") /* expect: 40.28 */
say failure("translate('a', , , 'ab')") /* expect: 40.23 */
say failure("upper('a', 0)") /* expect: 40.14 */
say failure("xrange('ab')") /* expect: 40.23 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
