queue 'in session'
say rxqueue('Get') rxqueue('Create', 'a rather long name') /* expect: SESSION A RATHER LONG NAME */
say rxqueue('Set', 'A rather long name') queued() /* expect: SESSION 0 */
queue 'elsewhere'
other = rxqueue('Create', 'a rather long name')
say (other \== rxqueue('Get')) (other \== rxqueue('Create')) /* expect: 1 1 */
address system 'cat' with input fifo '' output fifo other
say queued() rxqueue('Set', other) drained() /* expect: 0 A RATHER LONG NAME elsewhere */
say rxqueue('Delete', other) rxqueue('Delete', other) rxqueue('Delete', 'session') /* expect: 0 9 5 */
say rxqueue('Get') drained() /* expect: SESSION in session */
exit

drained:
    all = ''
    do queued(); parse pull line; all = all line; end
    return strip(all)
