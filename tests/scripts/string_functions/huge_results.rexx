numeric digits 20
say failure("copies('abcdefghijklmnop', 2 ** 60)") /* expect: 5 */
say failure("copies('a', 2 ** 60)") /* expect: 5 */
say failure("left('a', 2 ** 60)") /* expect: 5 */
say failure("center('a', 1e19)") /* expect: 5 */
say failure("insert('a', 'b', 2 ** 61 - 1, 2 ** 61 - 1)") /* expect: 5 */
say failure("space('a b c d e f g h i j k l m n o p q', 2 ** 60)") /* expect: 5 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return rc
