/* stdin: typed */
queue 'old'
'QSTACK'; say rc /* expect: 1 */
'NEWSTACK'; say rc queued() /* expect: 0 0 */
parse pull line; say line /* expect: typed */
queue 'new'
address tso 'newstack'
address mvs ' QSTACK '; say rc /* expect: 3 */
'DELSTACK'; say queued() /* expect: 1 */
'DELSTACK'; parse pull line; say line /* expect: old */
queue 'last'
'DELSTACK'; say rc queued() /* expect: 0 0 */
