a = 1; b = 2
if a = 0 & b then nop
/* expect error: 34.6 */
