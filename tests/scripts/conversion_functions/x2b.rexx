say x2b('c3') /* expect: 11000011 */
say x2b('1 F0') /* expect: 000111110000 */
say x2b(0) /* expect: 0000 */
say '['x2b('')']' /* expect: [] */
