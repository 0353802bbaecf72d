a = -7; b = 2
say a % b a // b a % -2 (-a) // -2 /* expect: -3 -1 3 1 */
say a % 4 a // 4 a // 1 (-8) // 4 a / 2 /* expect: -1 -3 0 0 -3.5 */
if a // 2 = 1 then say 'never'
if a // 2 \= 0 then say 'odd' /* expect: odd */
