say 12 + 7.00 /* expect: 19.00 */
say 1.3 - 1.07 /* expect: 0.23 */
say 1.3 - 2.07 /* expect: -0.77 */
say 1.5 - 1.5 /* expect: 0 */
say 999999999 + 1 /* expect: 1.00000000E+9 */
say 999999999 + 999999999 /* expect: 2.00000000E+9 */
say 0.1 + 1e-12 /* expect: 0.100000000 */
/* A zero operand leaves the other as it is, but for rounding. */
say 1.50 + 0.0000 /* expect: 1.50 */
say 0 - 1234567895 /* expect: -1.23456790E+9 */
