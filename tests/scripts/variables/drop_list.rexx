a = 1; b = 2; i = 3; s.3 = 4; s.4 = 5; t.1 = 6
list = ' a  s.I T. unheard_of'
drop (list)
say a b s.3 s.4 t.1 words(list) /* expect: A 2 S.3 5 T.1 4 */
list = 'list b'
drop (list)
say list b /* expect: LIST B */
