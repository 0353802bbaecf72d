say date('S', '5 Mar 2011', 'N', '-') /* expect: 2011-03-05 */
say date('N', '20110305', 'S', '') /* expect: 5Mar2011 */
say date('E', '2011.03.05', 'S', ':', '.') /* expect: 05:03:11 */
say date('I', '5Mar2011', 'N', , '') /* expect: 2011-03-05 */
say date('S', , , '-') == date('I') /* expect: 1 */
