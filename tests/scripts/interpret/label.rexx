interpret 'nop; here: nop'
/* expect error: 47.1 */
