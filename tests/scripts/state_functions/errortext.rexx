say errortext(41) /* expect: Bad arithmetic conversion */
say errortext(16.1) /* expect: Label "<name>" not found */
say errortext(42.3, 'S') /* expect: Arithmetic overflow; divisor must not be zero */
say errortext(' 05 ') /* expect: System resources exhausted */
say '['errortext(1)errortext(90)errortext(41.9)']' /* expect: [] */
say errortext(102) /* expect: No such file or directory */
