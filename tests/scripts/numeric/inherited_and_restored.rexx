numeric digits 5
call outer /* expect: 5 */ /* expect: 7 1 ENGINEERING */ /* expect: 7 1 ENGINEERING */
say digits() fuzz() form() /* expect: 5 0 SCIENTIFIC */
exit
outer: procedure
  say digits()
  numeric digits 6; numeric digits 7; numeric fuzz 1; numeric form engineering
  call middle
  say digits() fuzz() form()
  return
middle: say digits() fuzz() form(); call inner; return
inner: numeric digits 30; numeric fuzz 0; numeric form scientific; return
