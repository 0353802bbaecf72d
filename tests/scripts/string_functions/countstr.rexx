say countstr('a', 'banana') /* expect: 3 */
say countstr('ana', 'banana') /* expect: 1 */
say countstr('', 'banana') /* expect: 0 */
say countstr('bananas', 'banana') /* expect: 0 */
say countstr(11, 11111) /* expect: 2 */
say countstr('a', copies('banana', 100)) /* expect: 300 */
