x = ' 01.50 '
say x + 0 x * 1 x / 1 x ** 1 (+x) /* expect: 1.50 1.50 1.5 1.5 1.50 */
x = 'text'
say x * 0
/* expect error: 41.1 */
