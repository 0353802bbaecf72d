/* Words of two letters are mostly parts of each other, and the gaps vary. */
call random , , 1
wrong = 0
found = 0
do 1500
  text = some_words(random(0, 60))
  phrase = some_words(random(1, 3))
  if random(0, 2) = 0 then phrase = subword(text, random(1, 40), random(1, 30))
  start = random(1, 3)
  expected = 0
  do n = start to words(text) while expected = 0 & phrase \= ''
    if space(subword(text, n, words(phrase))) == space(phrase) then expected = n
  end
  found = found + (expected > 0)
  wrong = wrong + (wordpos(phrase, text, start) \= expected)
end
say wrong (found > 300) /* expect: 0 1 */
exit

some_words: procedure
  text = copies(' ', random(0, 1))
  do arg(1)
    do random(1, 5); text = text || substr('ab', random(1, 2), 1); end
    text = text || copies(' ', 1 + (random(0, 9) = 0))
  end
  if random(0, 1) then return strip(text, 'T')
  return text
