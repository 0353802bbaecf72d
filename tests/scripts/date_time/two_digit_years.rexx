/* They mean a year from 50 years ago to 49 years ahead. */
year = left(date('S'), 4)
say date('S', '30/06/'right(year - 50, 2), 'E') == (year - 50)'0630' /* expect: 1 */
say date('S', '06/30/'right(year + 49, 2), 'U') == (year + 49)'0630' /* expect: 1 */
say date('S', right(year, 2)'/06/30', 'O') == year'0630' /* expect: 1 */
say date('S', right(year, 2)'032', 'J') == year'0201' /* expect: 1 */
