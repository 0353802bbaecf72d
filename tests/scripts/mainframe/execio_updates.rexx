call charout 'f.txt', 'one' || '0A'x || 'two' || '0D0A'x || 'three' || '0A'x || 'four'
'EXECIO 1 DISKRU f.txt 2'
parse pull line; queue line line
'EXECIO 1 DISKW f.txt'
'EXECIO 2 DISKRU f.txt (STEM s.'
s.1 = 4
'EXECIO 1 DISKW f.txt (STEM s. FINIS'
say rc contents('f.txt') /* expect: 0 one/two two~/three/4 */
do forever
  'EXECIO 1 DISKRU f.txt'
  if rc \= 0 then leave
  parse pull first +1; push first
  'EXECIO 1 DISKW f.txt'
end
'EXECIO 0 DISKW f.txt (FINIS'
say rc contents('f.txt') /* expect: 0 o/t~/t/4 */
exit

contents:
    call stream arg(1), 'C', 'CLOSE'
    return translate(charin(arg(1), 1, chars(arg(1))), '/~', '0A0D'x)
