call charout 'f', 'aaa' || '0A'x || 'bbb' || '0A'x || 'ccc' || '0A'x
say linein('f') /* expect: aaa */
call lineout 'f', 'BBB', 2
say linein('f') /* expect: BBB */
call charout 'f', 'C'
call charout 'f', 'A', 2
say linein('f') linein('f', 1) /* expect: Ccc aAa */
call lineout 'f', 'ddd', 4
say translate(charin('f', 1, 16), '/', '0A'x) /* expect: aAa/BBB/Ccc/ddd/ */
