list = '  one two   three '
say word(list, 1) word(list, 3) /* expect: one three */
say '['word(list, 4)']' /* expect: [] */
say wordindex(list, 1) wordindex(list, 3) wordindex(list, 4) /* expect: 3 13 0 */
say wordlength(list, 1) wordlength(list, 3) wordlength(list, 4) /* expect: 3 5 0 */
say word('10 20 30', 2) + 1 /* expect: 21 */
say word(-1.5, 1) /* expect: -1.5 */
