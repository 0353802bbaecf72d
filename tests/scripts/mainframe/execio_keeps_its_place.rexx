do i = 1 to 9; call lineout 'f', i; end
call value 'A', 'f', 'ENVIRONMENT'
call value 'B', 'f', 'ENVIRONMENT'
'EXECIO 2 DISKR A'
'EXECIO 1 DISKR B'
say linein('f') /* expect: 1 */
'EXECIO 2 DISKR A (SKIP'
'EXECIO 1 DISKR A'
'EXECIO 0 DISKR A 7'
'EXECIO 1 DISKR A'
'EXECIO 5 DISKR A 9'
say rc drained() /* expect: 2 1 2 1 5 7 9 */
'EXECIO 1 DISKR A (STEM s.'
say rc s.0 /* expect: 2 0 */
'EXECIO 0 DISKR A (FINIS'
'EXECIO 1 DISKR A'
say rc drained() /* expect: 0 1 */
'EXECIO 1 DISKR A 99'
'EXECIO 1 DISKR A'
say rc queued() /* expect: 2 0 */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
