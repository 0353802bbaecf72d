call try "do -1; end" /* expect: 26.2 */
call try "do 1.5; end" /* expect: 26.2 */
call try "do 'x'; end" /* expect: 26.2 */
call try "do i = 1 for -1; end" /* expect: 26.3 */
call try "do i = 1 for 0.5; end" /* expect: 26.3 */
call try "do i = 1 to 'x'; end" /* expect: 41.4 */
call try "do i = 1 by ''; end" /* expect: 41.5 */
call try "do i = 'x' to 2; end" /* expect: 41.6 */
call try "do while 2; end" /* expect: 34.3 */
call try "do until 'yes'; end" /* expect: 34.4 */
exit
try: signal on syntax; interpret arg(1); say 'no error'; return
syntax: say .mn; return
