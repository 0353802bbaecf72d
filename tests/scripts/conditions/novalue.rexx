i = 'k'; set = 1
call try 'x = missing' /* expect: MISSING */
call try 'x = s.i.2' /* expect: S.k.2 */
call try 'x = s.' /* expect: S. */
call try 'x = set + first + second' /* expect: FIRST */
call try 'x = first || (second + 1)' /* expect: FIRST */
call try 'x = first + 1 / 0' /* expect: FIRST */
call try 'x = first s.1' /* expect: FIRST */
call try 'x = length(missing)' /* expect: MISSING */
call try 'if missing == 1 then nop' /* expect: MISSING */
call try 'parse var missing x' /* expect: MISSING */
call try 'drop (missing)' /* expect: MISSING */
call try 'd. = 0; drop d.1; x = d.1' /* expect: D.1 */
exit
try: signal on novalue; interpret arg(1); say 'not raised'; return
novalue: say condition('D'); return
