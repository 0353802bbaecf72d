log = ''
if note(0) & note(1) then say 'never'
if note(1) | note(0) then nop
if \note(1) && note(0) then say 'never'
do while note(0) & note(0); end
say log /* expect: 01101000 */
exit
note: log = log || arg(1); return arg(1)
