say 1e8 + 0 1e9 + 0 /* expect: 100000000 1E+9 */
say 0.000001 + 0 0.0000001 + 0 /* expect: 0.000001 1E-7 */
say 12.30e20 * 1 /* expect: 1.230E+21 */
say (1e200 * 1e200 == '1E+400') /* expect: 1 */
numeric form engineering
say 1e10 * 1 123.45e11 + 0 1e-7 / 1 /* expect: 10E+9 12.345E+12 100E-9 */
numeric digits 2
say 123 + 0 /* expect: 120 */
