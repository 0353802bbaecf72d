call try "if 2 then nop" /* expect: 34.1 */
call try "if 1.0 then nop" /* expect: 34.1 */
call try "if '01' then nop" /* expect: 34.1 */
call try "if '' then nop" /* expect: 34.1 */
call try "select; when -1 then nop; end" /* expect: 34.2 */
call try "x = 2 & 1" /* expect: 34.5 */
call try "x = 1 | 'a'" /* expect: 34.6 */
call try "if \2 then nop" /* expect: 34.6 */
call try "if \\2 then nop" /* expect: 34.6 */
call try "if substr('a long string with 1 in it', 20, 1) then nop" /* expect: no error */
call try "if 0.5 / 0.5 then nop" /* expect: no error */
exit
try: signal on syntax; interpret arg(1); say 'no error'; return
syntax: say .mn; return
