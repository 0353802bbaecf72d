address system with output append stem log.
log.0 = 0
'echo a'
address system 'echo direct' /* expect: direct */
call elsewhere /* expect: routine */
'echo b'
address
'echo previous' /* expect: previous */
address
'echo c'
say log.0 log.1 log.2 log.3 /* expect: 3 a b c */
exit

elsewhere:
    address path
    'echo routine'
    return
