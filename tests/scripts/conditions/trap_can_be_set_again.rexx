n = 0
syntax:
n = n + 1
signal on syntax
if n < 5000 then x = 'a long temporary string' n || copies('x', 100) 1 / 0
say n /* expect: 5000 */
