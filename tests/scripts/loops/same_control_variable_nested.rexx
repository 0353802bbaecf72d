s = ''
do i = 1 to 7
  do i = i to i + 5
    s = s i
    if i // 2 = 0 then leave i
  end
  s = s '/'
end
say s /* expect:  1 2 / 3 4 / 5 6 / 7 8 / */
