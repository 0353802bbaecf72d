call on notready
say '['linein('missing')']' /* expect: [] */
/* expect: missing ERROR No such file or directory */
say lineout('no/such/folder', 'x') charout('no/such/folder', 'abc') /* expect: 1 3 */
/* expect: no/such/folder ERROR No such file or directory */
call lineout 'empty', , 1
say lines('empty') chars('empty') /* expect: 0 0 */
call charin 'empty' /* expect: empty NOTREADY EOF */
say stream('missing', 'C', 'QUERY EXISTS') == '' /* expect: 1 */
exit

notready:
    name = condition('D')
    say name stream(name, 'S') stream(name, 'D')
    return
