/* Long strings that share their bytes grow and shrink. Each has a model that INSERT builds. */
call random , , 1
wrong = 0
do n = 1 to 3; s.n = copies('ab ', 400); model.n = s.n; end
do 6000
  n = random(1, 3); s = s.n; s.n = ''; m = model.n
  x = word('7 1.50 word a_longer_word' copies('w', 200), random(1, 6))
  step = random(1, 11)
  select
    when step = 1 then do; s = x || s; m = insert(x, m); end
    when step = 2 then do; s = x s; m = insert(x' ', m); end
    when step = 3 then do; s = s x; m = insert(m, ' ' || x); end
    when step = 4 then do; s = x || s || x; m = insert(x, insert(m, x)); end
    when step = 5 then do; s = n || left(s, 9) s x; m = insert(n || left(m, 9)' ', insert(m, ' ' || x)); end
    when step = 6 then do; s = substr(s, 3); m = reverse(reverse(substr(m, 3))); end
    when step = 7 then do
      s = left(s, length(s) - 2); s = s || x; m = insert(substr(m, 1, length(m) - 2), x)
    end
    when step = 8 then do; s = left(s, length(s) - 5); m = reverse(substr(reverse(m), 6)); end
    when step = 9 then do; other = random(1, 3); s.other = s; model.other = m; end
    when step = 10 then wrong = wrong + (words(s) \= words(reverse(m)))
    when length(s) > 5000 then do; s = right(s, 1500); m = reverse(left(reverse(m), 1500)); end
    otherwise
  end
  s.n = s; model.n = m; drop s
  do n = 1 to 3; wrong = wrong + (s.n \== model.n); end
end
say wrong /* expect: 0 */
