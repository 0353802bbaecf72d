say stream('f') left(stream('f', 'C', 'open read'), 6) /* expect: UNKNOWN ERROR: */
say stream('f', 'C', 'open write') stream('f') /* expect: READY: READY */
call lineout 'f', 'a'
say stream('f', 'C', 'flush') stream('f', 'C', 'close') stream('f') /* expect: READY UNKNOWN UNKNOWN */
call stream 'f', 'C', 'OPEN WRITE APPEND'
call lineout 'f', 'b'
call stream 'f', 'C', 'OPEN BOTH'
call lineout 'f', 'c'
say linein('f') linein('f') linein('f') /* expect: a b c */
call stream 'f', 'C', 'OPEN READ'
say linein('f') /* expect: a */
call stream 'f', 'C', '  Open  Write  Replace '
call lineout 'f', 'd'
call stream 'f', 'C', 'CLOSE'
say linein('f') lines('f') /* expect: d 0 */
