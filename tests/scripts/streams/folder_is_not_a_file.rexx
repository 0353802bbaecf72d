say lines('.') '['linein('.')']' stream('.') stream('.', 'D') /* expect: 0 [] ERROR Is a directory */
say lineout('.', 'x') chars('.') /* expect: 1 0 */
say left(stream('.', 'C', 'OPEN READ'), 6) /* expect: ERROR: */
say word(stream('.', 'C', 'FSTAT'), 8) /* expect: Directory */
