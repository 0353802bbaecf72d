say '['center('abc', 7)']' /* expect: [  abc  ] */
say center('abc', 8, '-') /* expect: --abc--- */
say centre('abcdefgh', 3) /* expect: cde */
say centre('abcdefgh', 4) /* expect: cdef */
say '['center('abc', 0)']' /* expect: [] */
say center(42, 30, '.') /* expect: ..............42.............. */
