say failure("random(100001)") /* expect: 40.31 */
say failure("random(1, 100002)") /* expect: 40.32 */
say failure("random(5, 4)") /* expect: 40.33 */
say failure("random(-1, 4)") /* expect: 40.13 */
say failure("random(1, 2, 0.5)") /* expect: 40.12 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
