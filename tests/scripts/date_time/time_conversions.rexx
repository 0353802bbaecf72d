say time('C', '00:05:00') time('C', '12:05:00') /* expect: 12:05am 12:05pm */
say time('N', '12:05am', 'C') time('N', '12:05pm', 'C') /* expect: 00:05:00 12:05:00 */
say time('N', '9:30pm', 'C') /* expect: 21:30:00 */
say time('N', 23, 'H') time('N', 1439, 'M') /* expect: 23:00:00 23:59:00 */
say time('L', 86399, 'S') /* expect: 23:59:59.000000 */
say time('N', time('T', '13:14:15'), 'T') /* expect: 13:14:15 */
