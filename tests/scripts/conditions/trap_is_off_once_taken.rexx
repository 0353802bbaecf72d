signal on syntax
say 1 / 0
syntax: say 'trapped' /* expect: trapped */
say 'a' + 1
/* expect error: 41.1 */
