say twin() /* expect: first */
exit
twin: return 'first'
twin: return 'second'
