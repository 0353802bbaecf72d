parse source system how file
say system how /* expect: UNIX COMMAND */
say right(file, 23) /* expect: source_and_version.rexx */
parse version name level day month year rest
say left(name, 5) level /* expect: REXX- 5.00 */
say datatype(date('B', day + 0 month year), 'W') '['rest']' /* expect: 1 [] */
