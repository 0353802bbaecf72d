call charout 'f', 'a' || '0D0A'x || '0D0A'x || 'b' || '0D'x || 'c' || '0A'x || 'last'
say lines('f', 'C') /* expect: 4 */
say c2x(linein('f')) '['linein('f')']' c2x(linein('f')) /* expect: 61 [] 620D63 */
signal on notready
say lines('f') linein('f') lines('f') stream('f') /* expect: 1 last 0 READY */
