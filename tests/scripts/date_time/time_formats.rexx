moment = '14:05:09.000250'
say time('C', moment, 'L') /* expect: 2:05pm */
say time('H', moment, 'L') /* expect: 14 */
say time('L', moment, 'L') /* expect: 14:05:09.000250 */
say time('M', moment, 'L') /* expect: 845 */
say time(, moment, 'L') /* expect: 14:05:09 */
say time('S', moment, 'L') /* expect: 50709 */
