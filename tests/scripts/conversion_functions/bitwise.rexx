say c2x(bitand('F3'x, '3F'x)) /* expect: 33 */
say c2x(bitor('F0'x, '03'x)) /* expect: F3 */
say c2x(bitxor('FF'x, '0F'x)) /* expect: F0 */
say c2x(bitand('F3 55'x, '3F'x)) /* expect: 3355 */
say c2x(bitor('01'x, '10 20'x)) /* expect: 1120 */
say c2x(bitand('F3 55'x, '3F'x, '0F'x)) /* expect: 3305 */
say bitxor('abc') /* expect: abc */
say bitxor('TheQuickBrownFoxJumps', , ' ') /* expect: tHEqUICKbROWNfOXjUMPS */
say bitxor(xrange(), xrange()) == copies('00'x, 256) /* expect: 1 */
