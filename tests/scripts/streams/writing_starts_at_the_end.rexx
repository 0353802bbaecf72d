call lineout 'f', 'old'
call lineout 'f'
call lineout 'f', 'new'
say linein('f') linein('f') /* expect: old new */
