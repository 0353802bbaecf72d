a = 1; b = 2; c = 3
drop a b never_set
say a b c /* expect: A B 3 */
i = 1; s.1 = 'one'; k = 'I'; s.k = 'letter'
drop i s.i
say s.1 s.k /* expect: one S.I */
