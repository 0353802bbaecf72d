/* One site goes to each kind of routine, first by looking its name up and then by remembering it.
   The label that shares the scope has loops of its own, and calls the site's other routines. */
total = 0
names = 'ALONE EXPOSING SHARING_THE_SCOPE LENGTH'
do round = 1 to 3
  line = ''
  do i = 1 for words(names)
    call (word(names, i)) round * 100
    line = line result
  end
  say strip(line) total
end
/* expect: 101:8:TOTAL 100 200:8 3 300 */
/* expect: 201:8:TOTAL 500 400:8 3 900 */
/* expect: 301:8:TOTAL 1200 600:8 3 1800 */
exit

alone: procedure expose sigl; return arg(1) + 1':'sigl':'total
exposing: procedure expose total unseen; total = total + arg(1); unseen = 1; return total
sharing_the_scope:
  from = sigl
  do 2; call ('EXPOSING') arg(1); end
  return 2 * arg(1)':'from
