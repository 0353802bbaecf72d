say substr('abcdef', 3) /* expect: cdef */
say substr('abcdef', 3, 2) /* expect: cd */
say substr('abcdef', 6, 1) /* expect: f */
say '['substr('abcdef', 7, 1)']' /* expect: [ ] */
say substr('abcdef', 5, 4, '.') /* expect: ef.. */
say '['substr('abcdef', 9)']' /* expect: [] */
say substr('abcdefghijklmnop', 16, 1) /* expect: p */
say '['substr('abcdefghijklmnop', 17, 1)']' /* expect: [ ] */
say substr(-12.5, 2, 3) /* expect: 12. */
