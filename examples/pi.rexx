/* Prints pi to any number of places, by Machin's formula.
   Usage: regulus pi.rexx [PLACES] */

parse arg places .
if places = '' then places = 500
numeric digits places + 20

pi = 16 * arccot(5) - 4 * arccot(239)
parse value trunc(pi, places) with whole '.' fraction

say whole'.'
do while fraction \== ''
  line = ' '
  do 5 while fraction \== ''
    parse var fraction group 11 fraction
    line = line group
  end
  say line
end
exit

/* The arctangent of 1/x, summed until another term changes nothing. */
arccot: procedure
  parse arg x
  power = 1 / x
  sum = power
  do divisor = 3 by 2 until sum = previous
    previous = sum
    power = power / -(x * x)
    sum = sum + power / divisor
  end
  return sum
