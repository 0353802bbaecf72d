i = 1
s.i = advance()
say s.1 s.2 /* expect: S.1 value */
t. = 5; i = 1; t.1 = 10
t.i = t.i + length(advance())
say t.1 t.2 /* expect: 10 15 */
exit
advance: i = i + 1; return 'value'
