say max(3, 12, -20) min(3, 12, -20) max(' 007') /* expect: 12 -20 7 */
say max(17.3, 19, '1.9e1', 17.03) min(1.0, 1) min(1, 1.0) /* expect: 19 1.0 1 */
say max(1e201, 1e206, 1e202, 1e203, 1e204, 1e205, 1e200) /* expect: 1E+206 */
/* Arguments are rounded first, and FUZZ has no say. */
say max(1, 1.0000000004) max(0.999999999, 1) /* expect: 1 1 */
numeric fuzz 8
say max(1.1, 1.2) /* expect: 1.2 */
