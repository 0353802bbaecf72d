say c2x('Az') /* expect: 417A */
say c2x(12) /* expect: 3132 */
say c2x('0123456789abcdefFF'x) /* expect: 0123456789ABCDEFFF */
say '['c2x('')']' /* expect: [] */
