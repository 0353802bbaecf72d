signal on syntax
say again() /* expect: 11 */
exit
again: return again()
syntax: return rc
/* options: --max-memory=64M */
