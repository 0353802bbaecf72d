say (' a ' = 'a') ('' = '   ') ('a' < 'ab') ('9' < '10x') /* expect: 1 1 1 0 */
/* Only spaces are stripped, and the shorter string is padded with them. */
say ('09'x'a' = 'a') ('a' > 'a' || '00'x) ('a' << 'a' || '00'x) /* expect: 0 1 1 */
say (copies(' ', 40) 'long enough for the heap' = 'long enough for the heap ') /* expect: 1 */
