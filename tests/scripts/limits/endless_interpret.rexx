signal on syntax
code = 'interpret code'
interpret code
syntax: say rc /* expect: 11 */
