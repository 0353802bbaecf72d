code = 'n = n + 1; say n'
n = 0
interpret code /* expect: 1 */
call first /* expect: 11 */
call second /* expect: 101 */
call first /* expect: 11 */
interpret code /* expect: 2 */
exit
first: procedure expose code; n = 10; interpret code; return
second: procedure expose code; a = 1; b = 2; n = 100; interpret code; return
