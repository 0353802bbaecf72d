call try "arg(0)" /* expect: 40.14 */
call try "arg(1.5)" /* expect: 40.12 */
call try "arg(1, 'x')" /* expect: 40.28 */
call try "arg(, 'E')" /* expect: 40.5 */
call try "condition('x')" /* expect: 40.28 */
call try "digits(1)" /* expect: 40.4 */
call try "errortext(91)" /* expect: 40.17 */
call try "errortext('x')" /* expect: 40.11 */
call try "sourceline(0)" /* expect: 40.14 */
call try "sourceline(999)" /* expect: 40.34 */
call try "symbol()" /* expect: 40.3 */
call try "trace('x')" /* expect: 40.28 */
exit
try: signal on syntax; interpret 'x =' arg(1); say 'no error'; return
syntax: say .mn; return
