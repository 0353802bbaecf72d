/* stdin: typed */
call value 'DATA', 'f', 'ENVIRONMENT'
queue 'a'; queue 'b'; queue ''; queue 'c'
'EXECIO * DISKW DATA'
say rc queued() /* expect: 0 1 */
'EXECIO 2 DISKW DATA (FINIS'
'EXECIO * DISKR DATA (FINIS'
say drained() /* expect: a b c typed */
'EXECIO 3 DISKR DATA (LIFO FINIS'
say drained() /* expect: c b a */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
