call lineout 'f', 'only'
say failure("linein('f', 0)") /* expect: 40.14 */
say failure("linein('f', 1, 2)") /* expect: 40.39 */
say failure("linein('f', 3)") /* expect: 40.41 */
say failure("charin('f', 7)") /* expect: 40.41 */
say failure("charin('f', , -1)") /* expect: 40.13 */
say failure("charout('f', 'x', 7)") /* expect: 40.41 */
say failure("lineout('f', 'x', 'first')") /* expect: 40.12 */
say failure("linein(, 1)") /* expect: 40.42 */
say failure("lineout(, 'x', 1)") /* expect: 40.42 */
say failure("lines('f', 'X')") /* expect: 40.28 */
say failure("stream('f', 'C')") /* expect: 40.3 */
say failure("stream('f', 'S', 'CLOSE')") /* expect: 40.4 */
say failure("stream('f', 'C', 'SHUT')") /* expect: 40.91 */
say failure("stream('f', 'C', 'OPEN WRITE REPLACE NOW')") /* expect: 40.91 */
say failure("stream('f', 'C', 'SEEK far')") /* expect: 40.91 */
say failure("stream('f', 'C', 'QUERY')") /* expect: 40.91 */
say failure("qualify('a' || '00'x)") /* expect: 40.27 */
say lineout('f' || '00'x, 'x') lineout(copies('f', 10000), 'x') /* expect: 1 1 */
say linein('f', 1) lines('f') /* expect: only 0 */
exit

failure:
    signal on syntax
    interpret 'return' arg(1)
syntax:
    return condition('E')
