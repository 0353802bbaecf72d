a = 2; s.2 = 'element'
interpret 'say a * 3 s.a' /* expect: 6 element */
interpret 'a = 5; b = a + 1; unspelt = 7; t.1 = 8'
say a b t.1 value('unspelt') /* expect: 5 6 8 7 */
interpret 'say unspelt; drop a' /* expect: 7 */
say a /* expect: A */
interpret ''
interpret '/* only a comment */ ;'
