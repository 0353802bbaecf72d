numeric digits 20
say length(copies('abcdefghij', 999999999999999))
/* expect error: 5 */
