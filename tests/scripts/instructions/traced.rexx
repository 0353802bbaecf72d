/* Traced code, which is made for one segment at a time, and so must fall into the next. */
trace intermediates
sum.0 = 0
do n = 1 to 30
  last = n - 1
  sum.n = sum.last + n
end
next: say sum.n sum.30 /* expect: SUM.31 465 */
/* expect stderr: >C>   "SUM.31" */
