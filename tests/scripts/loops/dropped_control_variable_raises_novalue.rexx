signal on novalue
do i = 1 to 3
  drop i
end
exit 1
novalue: say condition('D') /* expect: I */
