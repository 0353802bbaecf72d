say b2x('11000011') /* expect: C3 */
say b2x('1 1111 0000') /* expect: 1F0 */
say b2x(101) /* expect: 5 */
say b2x('000000001') /* expect: 001 */
say '['b2x('')']' /* expect: [] */
