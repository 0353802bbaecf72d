in = 'in'; out = 'out'
call lineout in, 'b'
call lineout in, 'a'
address system 'sort' with input stream in output stream out
address system 'echo c' with output append stream out
say linein(out) linein(out) linein(out) /* expect: a b c */
address system 'sort -r' with input stream out output stream out
say linein(out) lines(out, 'C') /* expect: c 2 */
address system 'echo 1; echo 2 >&2; echo 3' with output stream out error stream out
say linein(out) linein(out) linein(out) lines(out) /* expect: 1 2 3 0 */
