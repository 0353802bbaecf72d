say overlay('XY', 'abcdef') /* expect: XYcdef */
say overlay('XY', 'abcdef', 3) /* expect: abXYef */
say overlay('XY', 'abcdef', 6) /* expect: abcdeXY */
say overlay('XY', 'abc', 6, 3, '+') /* expect: abc++XY+ */
say overlay('XY', 'abcdef', 2, 1) /* expect: aXcdef */
say overlay('XY', 'abcdef', 2, 0) /* expect: abcdef */
