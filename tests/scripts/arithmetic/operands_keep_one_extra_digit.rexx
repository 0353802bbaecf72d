numeric digits 3
say 1.0049 * 5 /* expect: 5.02 */
say 1.2349 + 0.0009 /* expect: 1.23 */
say 100 / 1.0059 /* expect: 99.5 */
