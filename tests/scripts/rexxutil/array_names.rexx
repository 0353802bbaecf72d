row.7.0 = 2; row.7.1 = 'b'; row.7.2 = 'a'
call SysStemSort 'row.7.'
call SysStemInsert 'Row.7', 1, 'first'
say row.7.0 row.7.1 row.7.2 row.7.3 /* expect: 3 first a b */
list.0 = 2; list.1 = 'z'
call sort_exposed
say list.1 list.2 /* expect: LIST.2 z */
call SysStemSort 'not a name' /* expect error: 40.91 */
sort_exposed: procedure expose list.
  return SysStemSort('list.')
