/* References made of runs of consecutive bytes, which may wrap round or repeat the whole range. */
call random , , 1
wrong = 0
do 1500
  reference = ''
  do random(1, 5)
    first = random(0, 255)
    reference = reference || substr(copies(xrange(), 3), first + 1, random(1, 2 ** random(0, 9)))
  end
  subject = ''
  do random(5, 40)
    subject = subject || substr(reference, random(1, length(reference)), 1)
  end
  subject = insert(d2c(random(0, 255), 1), subject, random(0, length(subject)))
  do expected = 1 to length(subject) while pos(substr(subject, expected, 1), reference) > 0; end
  wrong = wrong + (verify(subject, reference) \= expected // (length(subject) + 1))
end
say wrong /* expect: 0 */
