say '['strip('  a b  ')']' /* expect: [a b] */
say '['strip('  a b  ', 'Leading')']' /* expect: [a b  ] */
say '['strip('  a b  ', 't')']' /* expect: [  a b] */
say strip('00120', , 0) /* expect: 12 */
say '['strip(copies(' ', 50))']' /* expect: [] */
say strip(copies('-', 40)'a-b'copies('-', 40), 'B', '-') /* expect: a-b */
say c2x(strip('20 09 41 0A 20'x)) /* expect: 410A */
say c2x(strip('20 09 41 09 20'x, , ' ')) /* expect: 094109 */
