s. = 'default'
s.pear = 1; s.10 = 2; s.9 = 3; k = 'apple'; s.k = 4; s.1.2 = 5; k = -3; s.k = 6; s.k.0.7 = 7
s.gone = 8; drop s.gone
list = ''
do tail over s.
  list = list tail'='s.tail
  s.new = 'is not visited'
end tail
say list /* expect:  -3=6 9=3 10=2 -3.0.7=7 1.2=5 PEAR=1 apple=4 */
say tail /* expect: apple */
do never over empty.; say 'never'; end
say never /* expect: NEVER */
do a over s. until a == 9; if a < 0 then iterate a; say a inner(); end /* expect: 9 8 */
over = 2; do 1 + over; n = over; end; say n /* expect: 2 */
exit
inner: n = 0; do b over s.; n = n + 1; end; return n
