say abs(-7) abs(' -0.307') abs(-0.0) abs(-1234567895) /* expect: 7 0.307 0 1.23456790E+9 */
say sign(-0.1) sign('0.0') sign('1e-999') /* expect: -1 0 1 */
numeric digits 30
say abs(-1 / 3) sign(-1 / 3) /* expect: 0.333333333333333333333333333333 -1 */
