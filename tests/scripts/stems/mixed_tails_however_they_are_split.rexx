/* A tail is its text, whichever variables that came from. A list of texts is the model. */
numeric digits 30
pool = "1|-2|0|a||007|1.5|a.b|1.|a-field-name-too-long-to-be-inline|x.3|1E+3"
do size = 0 while pool \== ''; parse var pool part.size '|' pool; end
part.size = 10 ** 25 + 1
wrong = 0; made = 0; model = '|'
call random , , 11
do step = 1 to 4000
  a = pick(); b = pick(); c = pick()
  has_three = random(1)
  text = a'.' || b || copies('.' || c, has_three)
  at = pos('|' || text'=', model)
  expected = 'S.'text
  if at > 0 then parse value substr(model, at) with '=' expected '|'
  if has_three then seen = s.a.b.c; else seen = s.a.b
  wrong = wrong + (seen \== expected) + (s.text \== expected)
  if at > 0 then model = delstr(model, at, length(text expected) + 1)
  choice = random(2)
  if choice = 0 then drop s.text
  else model = model || text'='step'|'
  if choice = 1 then s.text = step
  if choice = 2 then if has_three then s.a.b.c = step; else s.a.b = step
end
do tail over s.
  made = made + 1
  wrong = wrong + (pos('|' || tail'='s.tail'|', model) = 0)
end
say wrong (made = countstr('=', model)) (made > 500) /* expect: 0 1 1 */
exit
pick: n = random(size); return part.n
