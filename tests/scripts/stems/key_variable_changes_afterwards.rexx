k = 'a key too long to be inline'
k = k || '!'
s.k = 'first'
k = k || '!'
s.k = 'second'
k = 'a key too long to be inline!'; say s.k /* expect: first */
k = k || '!'; say s.k /* expect: second */
