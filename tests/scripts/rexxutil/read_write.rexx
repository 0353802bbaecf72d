call charout 'in', 'Hello' || '0D0A'x || '0A'x || 'b hello'
say RegStemRead('in', 's.', 'least', 'most') s.0 s.1 s.3 least most /* expect: 0 3 Hello b hello 0 7 */
say RegStemRead('missing', 's.') RegStemRead('.', 's.') s.0 /* expect: 1 1 3 */
call lineout 'out', copies('old', 50)
say RegStemWrite('out', 's.') stream('out', 'C', 'QUERY SIZE') linein('out') /* expect: 0 15 Hello */
say RegStemWrite('missing/out', 's.') RegStemWrite('/dev/full', 's.') /* expect: 1 1 */
say RegStemWrite('out', 'unset.') stream('out', 'C', 'QUERY SIZE') /* expect: 1 15 */
say SysFileSearch('HELLO', 'in', 'f.', 'N') f.0 f.1 f.2 /* expect: 0 2 1:Hello 3:b hello */
say SysFileSearch('hello', 'in', 'f.', 'c') f.0 f.1 /* expect: 0 1 b hello */
say SysFileSearch('hello', 'missing', 'f.') /* expect: 3 */
