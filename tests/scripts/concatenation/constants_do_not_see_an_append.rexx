do 2
  s = 'a constant too long to be inline'
  s = s || '!'
  say s
end
/* expect: a constant too long to be inline! */
/* expect: a constant too long to be inline! */
