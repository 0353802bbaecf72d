numeric digits 5
call try 'x = 123456 + 1' /* expect: LOSTDIGITS 123456 */
call try 'x = 2 * 1.23456' /* expect: LOSTDIGITS 1.23456 */
call try 'x = 99999 * 99999' /* expect: not raised */
call try 'x = 123456 || 1' /* expect: not raised */
call try 'do i = 123456 for 1; end' /* expect: LOSTDIGITS 123456 */
exit
try: signal on lostdigits; interpret arg(1); say 'not raised'; return
lostdigits: say condition('C') condition('D'); return
