say verify('123', '0123456789') /* expect: 0 */
say verify('1x3', '0123456789') /* expect: 2 */
say verify('abc4', '0123456789', 'Match') /* expect: 4 */
say verify('1x3y', '0123456789', , 3) /* expect: 4 */
say verify('abc', '') /* expect: 1 */
say verify('abc', '', 'M') /* expect: 0 */
say verify('', 'abc') /* expect: 0 */
say verify('abc', 'x', , 4) /* expect: 0 */
say verify(copies('aZ9', 20)'!', xrange('a', 'z')xrange('A', 'Z')xrange(0, 9)) /* expect: 61 */
say verify('rhythm and blues', 'aeiou', 'M') /* expect: 8 */
