say delstr('abcdef', 3) /* expect: ab */
say delstr('abcdef', 3, 2) /* expect: abef */
say delstr('abcdef', 1, 2) /* expect: cdef */
say delstr('abcdef', 3, 0) /* expect: abcdef */
say delstr('abcdef', 5, 9) /* expect: abcd */
say delstr('abcdef', 9) /* expect: abcdef */
say delstr(1005, 1, 1) /* expect: 005 */
