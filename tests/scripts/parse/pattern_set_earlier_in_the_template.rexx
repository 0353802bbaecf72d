parse value '/usr/local/bin' with mark +1 a (mark) b (mark) c
say a b c /* expect: usr local bin */
parse value '03abc02de' with n +2 a +(n) n +2 b +(n)
say a b /* expect: abc de */
/* A pattern is read before the targets to its left are set. */
p = '-'
parse value 'a+b-c+d' with p (p) rest
say p rest /* expect: a+b c+d */
