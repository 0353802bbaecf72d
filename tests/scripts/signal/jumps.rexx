say 'start' /* expect: start */
signal forward
say 'never'
forward: say sigl /* expect: 2 */
n = 0
again: n = n + 1
if n < 1000 then signal again
say n sigl /* expect: 1000 7 */
signal 'QUOTED'
say 'never'
quoted: say 'done' /* expect: done */
