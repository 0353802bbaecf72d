say filespec('Path', '/usr/bin/rexx') filespec('n', '/usr/bin/rexx') /* expect: /usr/bin/ rexx */
say '['filespec('D', '/usr')']' '['filespec('P', 'a.b')']' '['filespec('N', 'a/')']' /* expect: [] [] [] */
say filespec('N', 'c:\dir\a.txt') /* expect: a.txt */
say filespec('E', 'a.b') /* expect error: 40.28 */
