  /* The first line. */

say sourceline() /* expect: 6 */
say '['sourceline(2)']' length(sourceline(1)) /* expect: [] 23 */
interpret 'say sourceline() left(sourceline(3), 7)' /* expect: 6 say sou */
say left(sourceline(sourceline()), 8) /* expect: say left */
