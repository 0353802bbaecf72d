say result /* expect: RESULT */
call give 'one'; say result /* expect: one */
x = give('two'); say result /* expect: one */
call give result result; say result /* expect: one one */
call nothing; say result /* expect: RESULT */
call length 'four'; say result /* expect: 4 */
say result calls() result /* expect: 4 - inner */
say result private() result /* expect: inner - inner */
exit
give: return arg(1)
nothing: return
calls: call give 'inner'; return '-'
private: procedure; call give 'private'; return '-'
