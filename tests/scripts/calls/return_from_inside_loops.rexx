s = ''
do i = 1 to 3
  s = s find(i * 2)
end
say s /* expect:  1x2 1x4 2x3 */
exit
find:
  do a = 1 to 4
    do b = 1 to 4
      if a * b = arg(1) then return a'x' || b
    end
  end
