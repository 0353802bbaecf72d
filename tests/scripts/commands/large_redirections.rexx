/* Far more than a pipe holds, in all three directions at once. */
in.0 = 100000
do i = 1 to in.0
  in.i = i copies('x', 40)
end
address system 'sed "w /dev/stderr"' with input stem in. output stem out. error stem bad.
say out.0 bad.0 (out.99999 == in.99999) (bad.100000 == in.100000) /* expect: 100000 100000 1 1 */
address system 'head -n 1' with input stem in. output stem out.
say rc out.0 /* expect: 0 1 */
address system 'seq 200000; wc -l' with input stem in. output fifo ''
say queued() /* expect: 200001 */
