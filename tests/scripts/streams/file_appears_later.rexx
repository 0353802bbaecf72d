say lines('f') /* expect: 0 */
call lineout './f', 'here'
say lines('f') stream('f') linein('f') /* expect: 1 READY here */
