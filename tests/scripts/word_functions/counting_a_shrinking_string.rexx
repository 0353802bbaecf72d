/* Each count is of a new slice of the same bytes. Counting each afresh would take many minutes. */
s = copies('one two three ', 500000)
do steps = 0 while words(s) > 0
  parse var s . s
end
say steps /* expect: 1500000 */

/* Slices that cut words in two, jump about, and grow. A copy is always counted afresh. */
call random , , 7
whole = ''
do 3000
  whole = whole || copies('x', random(1, 5)) || copies(' ', random(1, 2))
end
wrong = 0
do 2000
  s = substr(whole, random(1, 6000), random(5000, 7000))
  wrong = wrong + (words(s) \= words(reverse(s)))
  whole = substr(whole, random(1, 4)) || word('y z', random(1, 3)) || copies(' ', random(0, 3))
  wrong = wrong + (words(whole) \= words(reverse(whole)))
end
say wrong /* expect: 0 */
