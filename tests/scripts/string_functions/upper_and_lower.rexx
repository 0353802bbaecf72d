say upper('Mixed 1e3') /* expect: MIXED 1E3 */
say lower('Mixed 1E3') /* expect: mixed 1e3 */
say upper('abcdef', 3) /* expect: abCDEF */
say upper('abcdef', 1, 1) /* expect: Abcdef */
say upper('abcdef', 9) /* expect: abcdef */
say lower('ABCDEF', 2, 3) /* expect: AbcdEF */
say upper('abc', 1, 5, '*') /* expect: ABC** */
say c2x(upper('E9'x)) /* expect: E9 */
