numeric digits 999999999
sum = 0
do i = 1 to 10000; sum = sum + i * 1.5 + i / 4; end
say sum /* expect: 87508750.00 */
