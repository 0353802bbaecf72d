queue 'b'; queue 'a'
address system 'sort' with input fifo '' output fifo ''
address system 'echo y; echo x' with output lifo ''
say drained() /* expect: x y a b */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
