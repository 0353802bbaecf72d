say date('S', '5 Mar 2024') /* expect: 20240305 */
say date('S', '05 Mar 2024') /* expect: 20240305 */
say date('S', '2000-02-29', 'I') /* expect: 20000229 */
say date('N', 0, 'B') /* expect: 1 Jan 0001 */
say date('N', 3652058, 'B') /* expect: 31 Dec 9999 */
say date('S', date('B', '28 Feb 1900') + 1, 'B') /* expect: 19000301 */
say date('N', date('T', '1 Jul 2021'), 'T') /* expect: 1 Jul 2021 */
say date('S', 1, 'D') == left(date('S'), 4)'0101' /* expect: 1 */
