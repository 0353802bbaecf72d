s.1 = 'the first long value'; i = 1
say s.i change() s.i /* expect: the first long value - default */
exit
change: s. = 'default'; i = 2; return '-'
