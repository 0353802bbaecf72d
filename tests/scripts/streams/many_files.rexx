/* More than are ever kept open, so each is set aside and picked up again. */
do round = 1 to 2
  do i = 1 to 1500
    call lineout 'f'i, round * i
  end
end
wrong = 0
do round = 1 to 2
  do i = 1 to 1500
    wrong = wrong + (linein('f'i) \= round * i)
  end
end
say wrong /* expect: 0 */
