signal on syntax
signal off syntax
say 1 / 0
syntax: say 'never'
/* expect error: 42.3 */
