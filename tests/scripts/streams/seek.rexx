call charout 'f', 'one' || '0A'x || 'two' || '0A'x || 'three' || '0A'x
call stream 'f', 'C', 'OPEN BOTH'
say c('SEEK 5 READ CHAR') charin('f') /* expect: 5 t */
say c('SEEK +1 READ') charin('f') /* expect: 7 o */
say c('SEEK -3 READ') charin('f') /* expect: 5 t */
say c('SEEK <3 READ') charin('f') /* expect: 11 r */
say c('POSITION =2 READ LINE') linein('f') /* expect: 2 two */
say c('QUERY SEEK READ LINE') c('QUERY POSITION READ CHAR') /* expect: 3 9 */
say c('SEEK <1 READ LINE') linein('f') /* expect: 3 three */
say c('QUERY SEEK WRITE CHAR') c('QUERY SEEK WRITE LINE') /* expect: 15 4 */
say c('SEEK 2 WRITE LINE') charout('f', 'T') linein('f', 2) /* expect: 2 0 Two */
say c('SEEK 99 READ') stream('f') c('RESET') /* expect: 0 ERROR READY */
exit

c: return stream('f', 'C', arg(1))
