call lineout 'other.rexx', 'nop'
call lineout 'other.rexx', 'inner: procedure; return modulesource()'
parse source . . me
say modules() (modules(1) == me) (modulesource(me) = sourceline()) /* expect: 1 1 1 */
other = loadmodule('other')
say modules() (modules(2) == other) /* expect: 2 1 */
say modulesource(other) modulesource('Other', 1) /* expect: 2 nop */
say modulelabel(other, 1) other.inner() /* expect: INNER 2 */
