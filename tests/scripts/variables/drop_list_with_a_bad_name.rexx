list = 'a b-c'
drop (list)
/* expect error: 20 */
