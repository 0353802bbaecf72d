say reverse('abc') /* expect: cba */
say '['reverse('')']' /* expect: [] */
say reverse(1200) /* expect: 0021 */
say reverse('0021') + 1 /* expect: 1201 */
say reverse('abcdefgh') /* expect: hgfedcba */
say reverse('abcdefghijklmnopqrstuvwxyz0') /* expect: 0zyxwvutsrqponmlkjihgfedcba */
