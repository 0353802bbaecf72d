call lineout 'f', 'a'
call lineout './f', 'b'
call lineout 'f', 'c'
say stream('./f', 'C', 'QUERY SIZE') /* expect: 6 */
say linein('././f') /* expect: a */
call charout 'f', 'B', 3
say linein('././f') linein('././f') /* expect: B c */
