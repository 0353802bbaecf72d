line = copies('0123456789', 100000)
call lineout 'f', 'short'
call lineout 'f', line
call lineout 'f', 'after'
say linein('f') (linein('f') == line) linein('f') /* expect: short 1 after */
say charin('f', 7, length(line)) == line /* expect: 1 */
say chars('f') /* expect: 7 */
