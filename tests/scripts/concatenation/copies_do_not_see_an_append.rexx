s = 'a string too long' 'to be inline'
s = s'.'
t = s; kept.1 = s; queue s
s = s || 'S'
t = t || 'T'
parse pull q
say right(s, 3) right(t, 3) right(kept.1, 3) right(q, 3) /* expect: e.S e.T ne. ne. */
