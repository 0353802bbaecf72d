/* Shortcuts that plain code takes with long strings. tests/unit/fuel.c compares their charges. */
word = copies('w', 5000)
gap = copies(' ', 5000)
s = word gap'x' || word word
say length(s) /* expect: 20003 */
s = s 'y' word
s = s || word
say length(s) /* expect: 30006 */

parse var s a . b .
say length(a) length(b) /* expect: 5000 5000 */
parse var s a 'x' . 'y' b
say length(a) length(b) /* expect: 10001 10001 */
parse var s . +6000 a . 1 .
say length(a) /* expect: 5001 */
parse var s a 1 b '' -9000 c
say length(a) length(b) length(c) /* expect: 30006 30006 9000 */
parse value word b with a b
parse value a word with b a
say (a == word) (b == word) /* expect: 1 1 */
parse upper var s t.1 t.2 .
say length(t.2) /* expect: 5001 */

padded = 'w'gap
inner = 'w'gap'w'
say (padded = 'w') (inner = 'w') (inner > 'w') (gap = '') /* expect: 1 0 1 1 */
if inner = 'w' | padded = 'w' | word == a then say 'any' /* expect: any */
if inner = 'w' & gap'w' = padded then say 'both'
if (gap = 'w' & word == a) | (gap = '' & inner > padded) then say 'nested' /* expect: nested */
if \(gap = '' | word = a) | inner = padded then say 'negated'
do count = 1 while count < 3 & (word = a | inner = padded)
end
say count /* expect: 3 */
select
  when inner = 'a' then say 'a'
  when inner = 'b' then say 'b'
  when inner = 'w' then say 'w'
  when inner = 'ww' then say 'ww'
  otherwise say 'none' /* expect: none */
end

k.word = 1
k.word.2 = k.word + 1
k.1.word.gap = k.word.2 + 1
say k.1.word.gap length(k.gap) /* expect: 3 5002 */
total = 0
do tail over k.
  total = total + k.tail
end
say total /* expect: 6 */

names = copies('word gap ', 40)
call measure /* expect: 5000 */
call measure /* expect: 5000 */
exit

measure: procedure expose (names)
  say length(word)
  return
