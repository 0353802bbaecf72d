/* A target's string is reused, so nothing that was known of it may last, and no copy may change. */
line = 'first-of-all 00000012 a'
parse var line key number .
total.key = 1; drop total.key
kept = key
say number + 1 /* expect: 13 */
line = 'second-one 00000034 a'
parse var line key number .
say kept key number + 1 /* expect: first-of-all second-one 35 */

count. = 0
do n = 1 to 6
  line = 'key-number-'n // 2 'rest'
  parse var line key .
  if count.key = 0 then do; copy = key'.'; parse var copy stored '.'; count.stored = 1; end
  else count.key += 1
end
do key over count.; say key count.key; end
/* expect: key-number-0 3 */
/* expect: key-number-1 3 */

/* Numbers must still take their own form, or == would not find them equal. */
numbers = '12345678 -1234.5678 1.234E+100 1E-100 0.00001230 -1.5E-10 12345678E+1'
do while numbers \= ''
  line = 'not-a-number-at-all ;'
  parse var line number .
  parse var numbers number numbers
  call charout , number == number + 0
end
say /* expect: 1111110 */
