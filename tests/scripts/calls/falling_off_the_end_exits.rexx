call last
say 'never'
last: say 'last' /* expect: last */
