a = 1; b = 2; gone = 3
call inner
say a b fresh gone /* expect: 11 2 new GONE */
exit
inner: procedure expose a fresh gone a
  a = a + 10; b = 20; fresh = 'new'
  drop gone
  return
