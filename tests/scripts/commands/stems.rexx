in.0 = 3; in.1 = 'b'; in.2 = ''; in.3 = 'a'
address system 'sort; echo oops >&2' with input stem in. output stem out. error stem bad.
say out.0 '['out.1']' out.2 out.3 bad.0 bad.1 /* expect: 3 [] a b 1 oops */
address system 'printf "c\r\nd"' with output append stem out.
say out.0 out.4 out.5 /* expect: 5 c d */
address system 'true' with output replace stem out.
say out.0 /* expect: 0 */
address system 'sort -r' with input stem in. output stem in.
say in.1 in.2 /* expect: b a */
address system 'echo 1; echo 2 >&2; echo 3' with output stem both. error stem both.
say both.0 both.1 both.2 both.3 /* expect: 3 1 2 3 */
