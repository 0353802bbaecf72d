say datatype(' - 12.5e+3 ') datatype('5.') datatype('.5') datatype('1e999999999')
/* expect: NUM NUM NUM NUM */
say datatype('') datatype('.') datatype('1 2') datatype('1e') datatype('1e 3') datatype('--1')
/* expect: CHAR CHAR CHAR CHAR CHAR CHAR */
say datatype('10e999999999') datatype('1e-1000000000', 'N') /* expect: CHAR 0 */
say datatype('12.0', 'W') datatype('1.5e1', 'W') datatype(12.3, 'W') datatype('a', 'W')
/* expect: 1 1 0 0 */
/* A number is whole if, once rounded, it needs neither a point nor an exponent. */
say datatype(123.0000004, 'W') datatype(123.0000005, 'W') datatype(1234567890, 'W')
/* expect: 1 0 0 */
