/* A loop's limit and a temporary have registers too, and a stem's is not a value. */
row. = 'any'
do i = 1 to 1
  say value(0) value(1) value(2) symbol(1) value('row.') /* expect: 0 1 2 LIT any */
end
row.2 = 'two'
say value('row.i') value('row.j') value('other.i') value('row.2') /* expect: two any OTHER.2 two */
say value('i', 5) i value('unset', 1) unset /* expect: 2 5 UNSET 1 */
