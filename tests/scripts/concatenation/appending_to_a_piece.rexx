whole = copies('abcdefghij', 10)
piece = left(whole, 80)
piece = piece || '!'
say substr(whole, 79, 4) right(piece, 3) /* expect: ijab ij! */
tail = substr(whole, 11)
whole = whole || '1'; tail = tail || '2'
say right(whole, 3) right(tail, 3) /* expect: ij1 ij2 */
