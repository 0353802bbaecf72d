say failure("rxqueue('X')") /* expect: 40.28 */
say failure("rxqueue('Set')") /* expect: 40.5 */
say failure("rxqueue('Get', 'a')") /* expect: 40.4 */
say failure("dropbuf('top')") /* expect: 40.12 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
