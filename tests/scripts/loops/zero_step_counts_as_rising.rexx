n = 0; do i = 1 to 2 by 0 for 5; n = n + 1; end; say n i /* expect: 5 1 */
n = 0; do i = 3 to 2 by 0 for 5; n = n + 1; end; say n i /* expect: 0 3 */
