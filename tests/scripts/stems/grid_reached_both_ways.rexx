do i = 0 to 40; do j = 0 to 40; g.i.j = i * 100 + j; end; end
k = '7.30'; say g.k /* expect: 730 */
k = '7.3'; g.k = 'changed'; i = 7; j = 3; say g.i.j /* expect: changed */
drop g.k; say g.i.j /* expect: G.7.3 */
say g.7 g.7.03 g.7.3.0 /* expect: G.7 G.7.03 G.7.3.0 */
g.7 = 'row'; say g.7 g.7.0 /* expect: row 700 */
