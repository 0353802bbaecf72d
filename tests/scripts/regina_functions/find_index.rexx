say find('now is the time', 'is   the') find('now is the time', 'is time') /* expect: 2 0 */
say find('a b c b', 'b', 3) find('a b', '') /* expect: 4 0 */
say index('abcabc', 'bc') index('abcabc', 'bc', 3) index('abcabc', 'bc', 6) /* expect: 2 5 0 */
say index(12345, 3) index('abc', '') /* expect: 3 0 */
say index('abc', 'b', 0) /* expect error: 40.14 */
