a = b
say symbol('a') symbol('b') /* expect: VAR LIT */
s.1 = c
say s.1 /* expect: C */
say count(d) give() /* expect: 1 D E */
f = f; say symbol('f') /* expect: VAR */
exit
count: return arg(1, 'E') arg(1)
give: procedure; return e
