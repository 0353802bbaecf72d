say wordpos('the', 'other then the end') /* expect: 3 */
say wordpos('The', 'other then the end') /* expect: 0 */
say wordpos(' b   c ', 'a b b  c') /* expect: 3 */
say wordpos('b c', 'a b cd') /* expect: 0 */
say wordpos('a', 'a b a b', 2) /* expect: 3 */
say wordpos('a', 'a b a b', 9) /* expect: 0 */
say wordpos(' ', 'a b') /* expect: 0 */
say wordpos(1, '11 21 12 1') /* expect: 4 */
