day = '20240305'
say date('B', day, 'S') /* expect: 738949 */
say date('C', day, 'S') /* expect: 8831 */
say date('Days', day, 'S') /* expect: 65 */
say date('E', day, 'S') /* expect: 05/03/24 */
say date('I', day, 'S') /* expect: 2024-03-05 */
say date('M', day, 'S') /* expect: March */
say date(, day, 'S') /* expect: 5 Mar 2024 */
say date('O', day, 'S') /* expect: 24/03/05 */
say date('U', day, 'S') /* expect: 03/05/24 */
say date('w', day, 's') /* expect: Tuesday */
say date('J', day, 'S') /* expect: 24065 */
say date('L', day, 'S') /* expect: 5 March 2024 */
