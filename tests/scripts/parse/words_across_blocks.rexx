/* Words and gaps that start and end on either side of each 64-byte block. */
wrong = 0
do gap = 1 to 131 by 13
  do size = 0 to 131
    do ending = 0 to 2
      line = copies('a', size) || copies(' ', gap) || copies('b', 128 - size // 128) 'c' || copies(' ', ending)
      parse var line first second third rest
      parse var line plain_first plain_second plain_third plain_rest '00'x
      wrong += (first'|'second'|'third'|'rest \== plain_first'|'plain_second'|'plain_third'|'plain_rest)
      wrong += (first \== word(line, 1)) + (second \== word(line, 2)) + (third \== word(line, 3))
    end
  end
end
say wrong /* expect: 0 */
