say format(12345.73, , , 2, 2) format(12345.73, , 3, , 0) format(0.001234, , , , 0)
/* expect: 1.234573E+04 1.235E+4 1.234E-3 */
say '['format(1.2345, , 3, 2, 0)']['format(12345.73, , , 3, 6)']['format(1e12, 3)']'
/* expect: [1.235    ][12345.73][  1E+12] */
say format(99.999, , 2, , 2) format(9.996, , 2, 2, 0) format(1e-7, , 2)
/* expect: 1.00E+2 1.00E+01 1.00E-7 */
numeric form engineering
say format(12345.73, , 1, , 0) format(999960, , 1, , 0) format(0.01, , , , 0)
/* expect: 12.3E+3 1.0E+6 10E-3 */
