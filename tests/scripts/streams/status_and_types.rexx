say stream('data', 'c', 'open write replace nobuffer') /* expect: READY: */
call lineout 'data', 'abc'
say stream('./data', 'c', 'query size') /* expect: 4 */
say subword(stream('data', 'c', 'status'), 1, 1) /* expect: WRITE */
call stream 'data', 'c', 'close'
call stream 'data', 'c', 'open both'
call linein 'data'
say stream('data', 'c', 'status')
/* expect: READ/WRITE READ: char=5 line=2 WRITE: char=5 line=2 PERSISTENT */
call stream 'data', 'c', 'seek =99 read char'
say stream('data', 'd') /* expect: Position is outside the stream */
say datatype(stream('data', 'c', 'query accesstime'), 'N') /* expect: 1 */
say word(stream('/dev/null', 'c', 'fstat'), 8) /* expect: CharacterSpecial */
