/* stdin: first typed line */
/* stdin: second typed line */
/* stdin: third typed line */
queue 'Queued'; push 'Pushed'; queue
say queued() /* expect: 3 */
parse linein a .; say a /* expect: first */
parse pull a; say a /* expect: Pushed */
pull a; say a /* expect: QUEUED */
pull
say queued() /* expect: 0 */
pull a .; say a /* expect: SECOND */
parse pull a; say a /* expect: third typed line */
parse pull a; say '['a']' /* expect: [] */
