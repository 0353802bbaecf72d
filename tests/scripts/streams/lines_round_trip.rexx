say lineout('f', 'one') lineout('f', '') lineout('f', 12) lineout('f') /* expect: 0 0 0 0 */
do while lines('f') > 0
  say '['linein('f')']'
end
/* expect: [one] */
/* expect: [] */
/* expect: [12] */
say stream('f') /* expect: READY */
say '['linein('f')']' stream('f') /* expect: [] NOTREADY */
