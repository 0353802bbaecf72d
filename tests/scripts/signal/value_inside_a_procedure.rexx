x = 'main'
say dispatch('ADD', 5) dispatch('NEGATE', 5) dispatch('ADD', 6) x /* expect: 6 -5 7 main */
exit
dispatch: procedure
  x = arg(2)
  signal value arg(1)
add: one = 1; return x + one
negate: zero = 0; return zero - arg(2)
