say pos('n', 'banana') /* expect: 3 */
say pos('n', 'banana', 4) /* expect: 5 */
say pos('nan', 'banana') /* expect: 3 */
say pos('x', 'banana') /* expect: 0 */
say pos('', 'banana') /* expect: 0 */
say pos('a', '') /* expect: 0 */
say pos('a', 'banana', 7) /* expect: 0 */
say pos(3, 12345) /* expect: 3 */
say pos('.', 1 / 4) /* expect: 2 */
say pos('needle', copies('hay ', 100)'needle') /* expect: 401 */
