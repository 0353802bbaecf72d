do i = 1 to 3
  name = word('SHARED PRIVATE REVERSE', i)
  call (name) 'abc'
  say result
end
/* expect: shared abc */
/* expect: private abc 4 */
/* expect: cba */
say value('only_here') /* expect: set */
call scope /* expect: set */
exit
scope: procedure; name = 'SHARED'; call (name); say value('only_here'); return
shared: only_here = 'set'; return 'shared' arg(1)
private: procedure expose i; return 'private' arg(1) i * 2
