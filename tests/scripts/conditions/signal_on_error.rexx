signal on error
'exit 0'
say rc /* expect: 0 */
'exit 3'
say 'never'
error: say rc sigl condition('C') condition('D') /* expect: 3 4 ERROR exit 3 */
