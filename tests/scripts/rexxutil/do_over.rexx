s.pear = 1; s.2 = 1; s.apple = 1
do 2
  line = ''
  do while RegStemDoOver('s.', 'tail', 'all.')
    line = line tail
  end
  say strip(line)',' all.0 all.1 all.3
end
/* expect: 2 APPLE PEAR, 3 2 PEAR */
/* expect: 2 APPLE PEAR, 3 2 PEAR */
say RegStemDoOver('unset.', 'tail') /* expect: 0 */
