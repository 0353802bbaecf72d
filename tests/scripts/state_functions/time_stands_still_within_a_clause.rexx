parse value time('L') busy() time('L') with before . after
say before == after /* expect: 1 */
exit
busy: procedure
  start = time('L')
  do until time('L') \== start; end
  return 'waited'
