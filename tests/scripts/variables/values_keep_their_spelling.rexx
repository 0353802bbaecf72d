spellings = '01 1.0 1E3 1e3 -0 +1 0.0 .5 0.50 1E+3 1.0E+3 0.0000001 1E-7 -.1 1. 00'
kept = 0
do i = 1 to words(spellings)
  x = word(spellings, i)
  y = x + 0
  if x < 5 then nop
  kept = kept + (pos(' ' || x' ', ' 'spellings' ') = wordindex(spellings, i))
end
say kept /* expect: 16 */
