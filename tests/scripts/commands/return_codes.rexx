trace off
'true'
say rc /* expect: 0 */
'exit 200'
say rc /* expect: 200 */
'kill -9 $$'
say rc /* expect: -9 */
'no-such-program 2>/dev/null'
say rc /* expect: 127 */
''
say rc /* expect: 0 */
