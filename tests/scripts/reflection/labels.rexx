do n = 1 to modulelabel()
  say modulelabel(, n) modulelabel(, n, 'Kind') modulelabel(, n, 'Line')
end
say modulecode(, modulelabel(, 1, 'Position') + 1)
exit
plain: nop
do; inner: nop; end
first: 'two words': procedure
shy: procedure expose a
plain: nop
/* expect: PLAIN LABEL 6 */
/* expect: INNER NESTED 7 */
/* expect: FIRST PROCEDURE 8 */
/* expect: two words PROCEDURE 8 */
/* expect: SHY EXPOSING 9 */
/* expect: PLAIN DUPLICATE 10 */
/* expect: label "PLAIN" */
