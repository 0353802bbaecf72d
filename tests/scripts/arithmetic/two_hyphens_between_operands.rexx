n = 5
say n--3 (n)--n 5--'1' /* expect: 8 10 6 */
say n -- 3
/* expect: 5 */
