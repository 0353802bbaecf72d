/* However a string was made, it is strictly equal to the same string made in another way. */
say substr('x12', 2) == 12 /* expect: 1 */
say right('.5', 3, 0) == 1 / 2 /* expect: 1 */
say reverse('5-') == -5 /* expect: 1 */
say translate('1,25', '.', ',') == 5 / 4 /* expect: 1 */
say right(5, 2, 0) == '05' /* expect: 1 */
say overlay('-', 10) == '-0' /* expect: 1 */
say left(copies(9, 40), 12) == 999999999999 /* expect: 1 */
