say changestr('a', 'banana', 'oo') /* expect: boonoonoo */
say changestr('ana', 'banana', '-') /* expect: b-na */
say changestr('an', 'banana', '') /* expect: ba */
say changestr('', 'banana', 'x') /* expect: banana */
say changestr('x', 'banana', 'y') /* expect: banana */
say changestr(0, 10203, '') + 1 /* expect: 124 */
say changestr('ab', copies('ab,', 100), 'c') == copies('c,', 100) /* expect: 1 */
say changestr(',', copies('ab,', 100), '; ') == copies('ab; ', 100) /* expect: 1 */
