call on notready
log = ''
log = log 'read['linein('no such file')']' note()
say log /* expect:  read[] noted handled */
exit
note: return 'noted'
notready: log = log 'handled'; return
