call lineout 'f', 'one'
call lineout 'f', 'two'
say linein('f') /* expect: one */
call lineout 'f', 'three'
say linein('f') linein('f') lines('f') /* expect: two three 0 */
call lineout 'f', 'four'
say lines('f') linein('f') /* expect: 1 four */
