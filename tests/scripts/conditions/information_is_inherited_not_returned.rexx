say '['condition('C')condition('D')condition('I')condition('S')']' /* expect: [] */
signal on novalue
say first
novalue:
call show /* expect: NOVALUE FIRST */
call fails /* expect: SYNTAX */
call show /* expect: NOVALUE FIRST */
signal on novalue
say condition('S') /* expect: ON */
exit
show: procedure; say condition('C') condition('D'); return
fails: signal on syntax; say 1 / 0
syntax: say condition('C'); return
