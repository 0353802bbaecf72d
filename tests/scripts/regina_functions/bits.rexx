say c2b('ab') '['c2b('')']' /* expect: 0110000101100010 [] */
say b2c('0011 0011') c2x(b2c('100000001')) /* expect: 3 0101 */
say c2x(bitchg('0313'x, 4)) c2x(bitchg('0313'x, 15)) /* expect: 0303 8313 */
say c2x(bitclr('0313'x, 4)) c2x(bitclr('0313'x, 2)) /* expect: 0303 0313 */
say c2x(bitset('0313'x, 2)) c2x(bitset('0313'x, 8)) /* expect: 0317 0313 */
say bittst('0313'x, 4) bittst('0313'x, 10) /* expect: 1 0 */
say bitcomp('7F'x, 'FF'x) bitcomp('01'x, '0001'x) bitcomp('01'x, '0001'x, '02'x) /* expect: 7 -1 9 */
say bitset('0313'x, 16) /* expect error: 40.91 */
