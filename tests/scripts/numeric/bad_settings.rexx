call try 'numeric digits 1.5' /* expect: 26.5 */
call try 'numeric digits "many"' /* expect: 26.5 */
call try 'numeric fuzz -1' /* expect: 26.6 */
call try 'numeric fuzz 0.5' /* expect: 26.6 */
call try 'numeric fuzz 9' /* expect: 33.1 */
call try 'numeric fuzz 3; numeric digits 3' /* expect: 33.1 */
call try 'numeric digits 20; numeric digits 10 ** 15' /* expect: 33.2 */
call try 'numeric form value "plain"' /* expect: 33.3 */
say digits() fuzz() /* expect: 9 0 */
exit
try: signal on syntax; interpret arg(1); say 'no error'; return
syntax: say .mn; return
