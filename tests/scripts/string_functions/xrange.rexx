say xrange('a', 'f') /* expect: abcdef */
say xrange(1, 4) + 1 /* expect: 1235 */
say c2x(xrange('FE'x, '01'x)) /* expect: FEFF0001 */
say c2x(xrange(, '02'x)) /* expect: 000102 */
say c2x(xrange('FD'x)) /* expect: FDFEFF */
say length(xrange()) /* expect: 256 */
