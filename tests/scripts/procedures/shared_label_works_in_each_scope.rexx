n = 1
call double; say n /* expect: 2 */
call first /* expect: 20 */
call second /* expect: 200 */
say n /* expect: 2 */
exit
first: procedure; n = 10; call double; say n; return
second: procedure; other = 0; n = 100; call double; say n; return
double: n = n * 2; return
