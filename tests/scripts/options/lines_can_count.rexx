do n = 1 to 3; call lineout 'f', n; end
call lineout 'probe.rexx', "return lines('f')"
call lineout 'probe.rexx'
say lines('f') counted() lines('f') /* expect: 1 3 1 */
options 'unknown NoFast_Lines_Bif_Default' 7
say linein('f') lines('f') inherited() probe() lines('f') /* expect: 1 2 2 1 2 */
options nofast_lines_bif_default fast_lines_bif_default
say lines('f') /* expect: 1 */
exit

counted: options nofast_lines_bif_default
inherited: return lines('f')
