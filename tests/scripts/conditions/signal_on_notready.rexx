signal on notready
line = 'kept'
line = linein('no such file')
notready: say line sigl condition('D') /* expect: kept 3 no such file */
