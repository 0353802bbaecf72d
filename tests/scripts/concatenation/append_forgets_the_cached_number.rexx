s = '0000000012'; s = s || 3
say s + 0 /* expect: 123 */
s = s || 4; say s + 0 /* expect: 1234 */
s = s || 'E'; say datatype(s) /* expect: CHAR */
s = s || 1; say s + 0 /* expect: 12340 */
