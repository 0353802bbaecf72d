say shape() shape(1) shape(, 2) shape(1, , 3) shape('', '') /* expect: 0: 1:E 2:OE 3:EOE 2:EE */
say shape(1, ) shape(, , ) /* expect: 1:E 0: */
call shape , , 3; say result /* expect: 3:OOE */
exit
shape: procedure
  s = arg()':'
  do i = 1 to arg()
    s = s || copies('E', arg(i, 'Exists')) || copies('O', arg(i, 'Omitted'))
  end
  return s
