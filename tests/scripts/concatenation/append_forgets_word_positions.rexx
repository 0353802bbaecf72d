s = 'alpha beta gamma' 'del'
say words(s) word(s, 4) /* expect: 4 del */
s = s || 'ta'; say words(s) word(s, 4) /* expect: 4 delta */
s = s 'epsilon'; say words(s) word(s, 5) word(s, 1) /* expect: 5 epsilon alpha */
