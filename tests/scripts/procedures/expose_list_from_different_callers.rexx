list = 'x y'; x = 1; y = 2
do 2
  call add
  call other /* expect: 30 */ /* expect: 30 */
end
say x y /* expect: 5 2 */
exit
other: procedure expose list; filler = 0; y = 20; x = 10; call add; say x; return
add: procedure expose (list); x = x + y; return
