/* Lines of every length put a carriage return and its newline either side of a buffer's end. */
do i = 1 to 100000
  call charout 'f', copies('x', i // 7) || '0D0A'x
end
wrong = 0
do i = 1 while lines('f') > 0
  wrong = wrong + (linein('f') \== copies('x', i // 7))
end
say i - 1 wrong /* expect: 100000 0 */
