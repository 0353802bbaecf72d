say failure("x2c('4g')") /* expect: 40.25 */
say failure("x2c(' 41')") /* expect: 40.25 */
say failure("x2c('41 ')") /* expect: 40.25 */
say failure("x2c('41 4')") /* expect: 40.25 */
say failure("x2b('1 234')") /* expect: 40.25 */
say failure("b2x('102')") /* expect: 40.24 */
say failure("b2x('1111 11')") /* expect: 40.24 */
say failure("bitand('a', 'b', '')") /* expect: 40.23 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
