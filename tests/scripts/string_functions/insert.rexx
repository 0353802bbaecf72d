say insert('XY', 'abc') /* expect: XYabc */
say insert('XY', 'abc', 2) /* expect: abXYc */
say insert('XY', 'abc', 5) /* expect: abc  XY */
say insert('XY', 'abc', 5, 4, '+') /* expect: abc++XY++ */
say insert('XY', 'abc', 1, 1) /* expect: aXbc */
say insert('.', 125, 1) * 4 /* expect: 5.00 */
