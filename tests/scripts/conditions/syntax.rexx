signal on syntax
x = 'before'
x = 1 + 'a'
say 'never'
syntax:
say rc sigl x /* expect: 41 3 before */
say condition('C') condition('I') condition('S') condition() /* expect: SYNTAX SIGNAL OFF SIGNAL */
say .mn /* expect: 41.2 */
say pos('Non-numeric value ("a") to right', condition('D')) > 0 /* expect: 1 */
