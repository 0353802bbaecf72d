s = ''
do i = 1000 to 2000 for 3
  s = s i
  numeric digits 3
end
say s /* expect:  1000 1.00E+3 1.00E+3 */
