numeric digits 20
say time('L') == time('L') /* expect: 1 */
say date('T') == time('T') /* expect: 1 */
say (date('B') - 719162) * 86400 + time('S') - time('O') / 1e6 - time('T') /* expect: 0 */
