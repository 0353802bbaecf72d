say words('') words('   ') words(12) /* expect: 0 0 1 */
say words(' one  two three ') /* expect: 3 */
say words('41 09 42 0A 43 0D 44 00 45'x) /* expect: 4 */
say words(copies('ab  ', 1000)) /* expect: 1000 */
say words(copies('x', 1000)) /* expect: 1 */
