numeric digits 4
numeric fuzz 1
do i = 1000 to 1001 by 4; end
say i /* expect: 1008 */
