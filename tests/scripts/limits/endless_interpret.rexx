signal on syntax
code = 'interpret code'
interpret code
syntax: say rc /* expect: 11 */
/* options: --max-memory=64M */
