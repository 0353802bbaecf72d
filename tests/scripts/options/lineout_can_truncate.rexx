options lineouttrunc
call fill; call lineout 'f', 'X', 2
say contents() /* expect: 1/X/ */
call fill; call lineout 'f', , 3
say contents() /* expect: 1/2/3/4/ */
call lineout 'f', 'X'; call lineout 'f', 'Y'; call lineout 'f', 'Z'
say contents() /* expect: 1/2/X/Y/Z/ */
call fill; call charout 'f', 'X', 1
say contents() /* expect: X/2/3/4/ */
call fill; call charout 'f', 'X' || '0a'x, 1; call lineout 'f', 'Y', 2
say contents() /* expect: X/Y/ */
options nolineouttrunc
call fill; call lineout 'f', 'X', 2
say contents() /* expect: 1/X/3/4/ */
exit

fill:
  call stream 'f', 'C', 'OPEN WRITE REPLACE'
  do n = 1 to 4; call lineout 'f', n; end
  call lineout 'f'
  return

contents: return translate(charin('f', 1, 100), '/', '0a'x)
