x = 1
interpret 'say x + shared(2) + private(3) x' /* expect: 35 4 */
interpret 'call private 5'
say result /* expect: 50 */
interpret 'do 2; call unspelt; end; say only_there sigl' /* expect: set 5 */
exit
shared: x = 4; return arg(1) * 2
private: procedure; return arg(1) * 10
unspelt: only_there = 'set'; return
