do 10
  call lineout SysTempFileName('t?.x'), 'taken'
end
say exists('t0.x') exists('t9.x') '['SysTempFileName('t?.x')']' /* expect: 1 1 [] */
say translate(SysTempFileName('a##?#', '#'), , xrange(0, 9), 'n') /* expect: ann?n */
call putenv 'PLACES=/nowhere:'directory()'/:.'
say SysSearchPath('PLACES', 't3.x') == directory()'/t3.x' /* expect: 1 */
say '['SysSearchPath('PLACES', 'no')']' '['SysSearchPath('NO_PLACES', 't3.x')']' /* expect: [] [] */
