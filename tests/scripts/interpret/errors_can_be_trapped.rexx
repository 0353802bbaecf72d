call try 'say (1' /* expect: 36 9 */
call try 'do 2' /* expect: 14 9 */
call try 'end' /* expect: 10 9 */
call try "say 'open" /* expect: 6 9 */
call try 'say 1 / 0' /* expect: 42 9 */
call try 'here: nop' /* expect: 47 9 */
call try 'say "never"; if' /* expect: 35 9 */
exit
try: signal on syntax; interpret arg(1); say 'no error'; return
syntax: say rc sigl; return
