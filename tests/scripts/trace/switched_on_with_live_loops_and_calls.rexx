/* Every frame holds a loop and half an expression when the image changes. */
s = ''
do i = 1 to 2
  s = s 'outer' || middle(i) || i
end
say s /* expect:  outer<111><121>1 outer<212><222>2 */
exit
middle: procedure
  t = ''
  do j = 1 to 2
    t = t'<' || arg(1) || inner(j) || arg(1)'>'
  end
  return t
inner:
  trace results
  return arg(1) + 0
/* expect stderr: return arg(1) + 0 */
