say 'got' evaluate('6 * 7') evaluate('arg(2)', 'second') /* expect: got 42 second */
total = 0; call exposes; say total /* expect: 1 */
exit
evaluate: procedure; do 3; interpret 'do 2; return' arg(1) '; end'; end
exposes: procedure expose total; interpret 'total = 1; interpret "return"'; say 'never'
