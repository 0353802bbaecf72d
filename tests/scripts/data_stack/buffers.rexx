queue 'a'
say makebuf() /* expect: 1 */
queue 'b'; queue 'c'; push 'p'
say makebuf() makebuf() /* expect: 2 3 */
queue 'd'
say queued() drained() /* expect: 5 d p b c a */
say makebuf() /* expect: 1 */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
