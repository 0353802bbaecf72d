signal on syntax
test = 1
do while test
  test = 2
end
syntax: say sigl /* expect: 3 */
