'printf "a\nb\n" >FIFO'
'printf "c\nd\n" >lifo'
say drained() /* expect: d c a b */
'printf "a\nb\n" | rxqueue'
'printf "c\nd\n"|RXQUEUE /lifo '
'echo e | rxqueue /FIFO'
say drained() /* expect: d c a b e */
queue 'z'; queue 'y'
'LIFO> sort >FIFO'
say drained() /* expect: y z */
'echo file >./FIFO'
'echo more >>FIFO'
say queued() linein('FIFO') linein('FIFO') /* expect: 0 file more */
'echo plain || rxqueue' /* expect: plain */
'echo rxqueue' /* expect: rxqueue */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
