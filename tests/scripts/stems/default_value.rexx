say s.1 s. /* expect: S.1 S. */
s.1 = 'one'; s.key = 'named'
s. = 'default'
say s.1 s.key s.999 s. /* expect: default default default default */
s.1 = 'again'
say s.1 s.2 s. /* expect: again default default */
s. = s.1
say s.2 /* expect: again */
