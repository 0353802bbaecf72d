say datatype('Fred1', 'Alphanumeric') datatype('a b', 'A') datatype('', 'A') /* expect: 1 0 0 */
say datatype('fred', 'l') datatype('Fred', 'L') datatype('Fred', 'M') datatype('Fred1', 'M')
/* expect: 1 0 1 0 */
say datatype(copies('Z', 40), 'U') datatype(copies('Z', 40)'z', 'U') /* expect: 1 0 */
say datatype('1 0101', 'B') datatype('10 1', 'B') datatype('', 'B') /* expect: 1 0 1 */
say datatype('BC d3', 'X') datatype('B C', 'X') datatype('', 'X') /* expect: 1 0 1 */
say datatype('a.b?', 'S') datatype('1E+3', 'S') datatype('a+b', 'S') datatype('', 'S')
/* expect: 1 1 0 0 */
