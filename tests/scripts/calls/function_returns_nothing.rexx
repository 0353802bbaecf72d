call nothing
say 'as a subroutine' /* expect: as a subroutine */
say nothing()
exit
nothing: return
/* expect error: 45.1 */
