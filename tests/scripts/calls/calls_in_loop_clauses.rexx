s = ''
do i = twice(0.5) to twice(3) by twice(1) while twice(i) < 99
  do twice(1) until twice(0) = 1
    s = s i + 0
  end
end
say s /* expect:  1.0 1.0 3.0 3.0 5.0 5.0 */
exit
twice:
  sum = 0
  do k = 7 to 8; do 1; sum = sum + arg(1); end; end
  return sum
