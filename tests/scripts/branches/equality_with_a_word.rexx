values = 'ab| ab|ab |abc|0|| |                ab'
do while values \== ''
  parse var values value '|' values
  found = 0; blank = 0
  if value = 'ab' then found = 1
  if value \= '' then nop; else blank = 1
  s = s found || blank
end
say s /* expect: S 10 10 10 00 00 01 01 10 */
