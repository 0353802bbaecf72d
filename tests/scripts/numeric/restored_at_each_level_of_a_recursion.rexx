say climb(3) /* expect: 12 12 10 9 */
exit
climb: procedure
  if arg(1) = 0 then return digits()
  before = digits()
  numeric digits digits() + 1 + (arg(1) = 2)
  if arg(1) = 1 then numeric digits before
  return climb(arg(1) - 1) before
