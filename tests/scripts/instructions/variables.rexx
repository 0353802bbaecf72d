/* Stems of each depth, dropping, logic, and joining. */
names = 'first second'
do 10
  do n = 1 to 5
    s. = n; s.n = 'one'; s.n.n = 'two'; s.n.n.n = 'three'
    line = s.
    line = line s.n
    line = line s.n.n
    line = line s.n.n.n s.0
    first = 1; second = 2; third = 3
    drop (names) third s.n
    line = line first second third s.n
    drop s.
    low = n < 3; odd = n // 2
    line = line (\low) (low & odd) (low | odd) (low && odd) (n << 3) s.
    pair = n || odd
    line = line pair length(line) abs(3 - n) min(n, 3) max(n, 3)
    line = overlay('>', line, 2)
    lines.n = line reverse(pair) left(n, 2) right(n, 2, 0) translate(pair, 'ab', '01', '.') '|'
  end
end
do n = 1 to 5; say lines.n; end
/* expect: 1>one two three 1 FIRST SECOND THIRD S.1 0 1 1 0 1 S. 11 53 2 1 3 11 1  01 bb | */
/* expect: 2>one two three 2 FIRST SECOND THIRD S.2 0 0 1 1 1 S. 20 53 1 2 3 02 2  02 2a | */
/* expect: 3>one two three 3 FIRST SECOND THIRD S.3 1 0 1 1 0 S. 31 53 0 3 3 13 3  03 3b | */
/* expect: 4>one two three 4 FIRST SECOND THIRD S.4 1 0 0 0 0 S. 40 53 1 3 4 04 4  04 4a | */
/* expect: 5>one two three 5 FIRST SECOND THIRD S.5 1 0 1 1 0 S. 51 53 2 3 5 15 5  05 5b | */
