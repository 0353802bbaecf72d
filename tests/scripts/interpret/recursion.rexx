say factorial(10) shared(10) /* expect: 3628800 55 */
n = 0; code = 'n = n + 1; if n < 200 then interpret code; n = n + 1'
interpret code; say n /* expect: 400 */
exit
factorial: procedure
  if arg(1) = 0 then return 1
  interpret 'x = arg(1) * factorial(arg(1) - 1)'
  return x
shared:
  if arg(1) = 0 then return 0
  interpret 'return' arg(1) '+ shared(arg(1) - 1)'
