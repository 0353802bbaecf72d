say compare('abc', 'abc') /* expect: 0 */
say compare('abc', 'abd') /* expect: 3 */
say compare('ab  ', 'ab') /* expect: 0 */
say compare('ab', 'ab-- ', '-') /* expect: 5 */
say compare('', 'x') /* expect: 1 */
say compare(copies('x', 100)'a', copies('x', 100)'b') /* expect: 101 */
