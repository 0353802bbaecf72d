word = 'x'; n = 1
call try 'word + n' /* expect: 41.1 */
call try 'n + word' /* expect: 41.2 */
call try 'word * 2' /* expect: 41.1 */
call try '2 * word' /* expect: 41.2 */
call try '1 + word' /* expect: 41.2 */
call try 'word - word' /* expect: 41.1 */
call try '-word' /* expect: 41.3 */
call try "'' + 1" /* expect: 41.1 */
call try 'n % 0' /* expect: 42.3 */
call try '2 ** 0.5' /* expect: 26.8 */
call try '1E20 % 3' /* expect: 26.11 */
call try '1E20 // 3' /* expect: 26.12 */
call try '1E999999999 * 10' /* expect: 42.1 */
call try '1E-999999999 / 10' /* expect: 42.2 */
exit
try: signal on syntax; interpret 'x =' arg(1); say 'no error'; return
syntax: say .mn; return
