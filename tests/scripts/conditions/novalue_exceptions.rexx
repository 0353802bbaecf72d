signal on novalue
s.unset_tail = 1
say s.unset_tail value('missing') symbol('missing') 1abc /* expect: 1 MISSING LIT 1ABC */
d. = 0; say d.1 /* expect: 0 */
drop missing
exit
novalue: say 'never'
