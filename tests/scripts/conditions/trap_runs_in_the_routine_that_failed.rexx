signal on syntax
where = 'main'
say 'got' inner('argument') /* expect: got inner argument 42 */
say where rc '['condition('C')']' /* expect: main RC [] */
say 'got' inner('again') /* expect: got inner again 42 */
exit
inner: procedure
  where = 'inner'
  do i = 1 to 3; x = 'pending' 1 / 0; end
syntax: only_here = rc; return where arg(1) only_here
