call lineout 'f', 'a'
call lineout 'f', 'b'
say linein('f') /* expect: a */
'printf "A\nB\nC\n" > f'
call lineout 'f', 'd'
say lines('f', 'C') linein('f') linein('f') linein('f') /* expect: 3 B C d */
