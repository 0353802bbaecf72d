call try "loadmodule('absent')"          /* expect: 43.1 */
call try "loadmodule('')"                /* expect: 43.1 */
call try "modules(0)"                    /* expect: 40.14 */
call try "modules(2)"                    /* expect: 40.91 */
call try "modulesource('absent')"        /* expect: 40.91 */
call try "modulesource(, sourceline() + 1)" /* expect: 40.91 */
call try "modulelabel(, 3)"              /* expect: 40.91 */
call try "modulelabel(, , 'K')"          /* expect: 40.5 */
call try "modulelabel(, 1, 'X')"         /* expect: 40.28 */
call try "modulecode(, -1)"              /* expect: 40.13 */
call try "modulecode(, modulecode())"    /* expect: 40.91 */
exit

try:
  signal on syntax
  interpret 'say' arg(1)
  return
syntax:
  say condition('E')
  return
