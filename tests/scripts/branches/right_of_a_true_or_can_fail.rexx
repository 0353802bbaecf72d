a = 0
if a = 0 | 1 / a > 1 then nop
/* expect error: 42.3 */
