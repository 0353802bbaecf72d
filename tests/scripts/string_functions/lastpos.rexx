say lastpos('a', 'banana') /* expect: 6 */
say lastpos('a', 'banana', 5) /* expect: 4 */
say lastpos('ana', 'banana') /* expect: 4 */
say lastpos('ana', 'banana', 5) /* expect: 2 */
say lastpos('a', 'banana', 99) /* expect: 6 */
say lastpos('', 'banana') /* expect: 0 */
say lastpos('needle', 'a needle' copies('hay ', 100)) /* expect: 3 */
