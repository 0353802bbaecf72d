say failure("word('a', 0)") /* expect: 40.14 */
say failure("word('a', 'b')") /* expect: 40.12 */
say failure("wordindex('a', -1)") /* expect: 40.14 */
say failure("wordlength('a', 1.5)") /* expect: 40.12 */
say failure("subword('a', 1, -1)") /* expect: 40.13 */
say failure("delword('a', 0)") /* expect: 40.14 */
say failure("wordpos('a', 'a', 0)") /* expect: 40.14 */
say failure("space('a', -1)") /* expect: 40.13 */
say failure("space('a', 1, '')") /* expect: 40.23 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
