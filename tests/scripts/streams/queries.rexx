say '['c('QUERY EXISTS') || c('QUERY SIZE') || c('QUERY TIMESTAMP') || c('FSTAT')']' /* expect: [] */
say c('READABLE') c('WRITABLE') /* expect: 0 0 */
call charout 'f', 'abc'
say c('QUERY SIZE') c('QUERY STREAMTYPE') (c('QUERY HANDLE') > 2) /* expect: 3 PERSISTENT 1 */
say c('QUERY EXISTS') == qualify('f') /* expect: 1 */
say c('READABLE') c('WRITABLE') c('EXECUTABLE') /* expect: 1 1 0 */
say subword(c('FSTAT'), 7) /* expect: 3 RegularFile */
moment = c('QUERY MODIFYTIME')
say c('QUERY TIMESTAMP') == date('I', moment, 'T') time('N', moment, 'T') /* expect: 1 */
say c('QUERY DATETIME') == date('U', moment, 'T', '-') time('N', moment, 'T') /* expect: 1 */
say stream('<stdin>', 'C', 'QUERY STREAMTYPE') /* expect: TRANSIENT */
exit

c: return stream('f', 'C', arg(1))
