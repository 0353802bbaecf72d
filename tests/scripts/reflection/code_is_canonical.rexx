if 'a' || 'b' == 'ab' then s.i.2 = 'say "'
do n = 0 to 10
  say n modulecode(, n)
end
/* expect: 0 clause */
/* expect: 1 constant t0, "a" */
/* expect: 2 constant t1, "b" */
/* expect: 3 concatenate t0, t0, t1 */
/* expect: 4 constant t1, "ab" */
/* expect: 5 compare.strict_eq t0, t0, t1 */
/* expect: 6 branch.if t0, L11 */
/* expect: 7 clause.passing */
/* expect: 8 clause */
/* expect: 9 constant t0, "say \"" */
/* expect: 10 assign_element t0, S., [I, "2"] */
say modulecode(, 5, 'Mnemonic') modulecode(, 5, 'Line') modulecode(, 11, 'Line')
/* expect: compare.strict_eq 1 2 */
say modulecode(, 6, 'A') modulecode(, 6, 'B') '<'modulecode(, 6, 'C')'>' modulecode(, 9, 'B')
/* expect: t0 11 <> say " */
say modulecode(, 10, 'C') modulecode(, modulecode() - 1)
/* expect: [I, "2"] end */
interpret 'say modulecode(, 1)'
/* expect: constant t0, "a" */
