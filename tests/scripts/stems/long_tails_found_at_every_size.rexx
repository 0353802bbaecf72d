wrong = 0
do size = 1 to 200
  drop s.
  do i = 1 to size; key = 'a long key' size i; s.key = i; end
  do i = 1 to 2 * size
    key = 'a long key' size i
    if i <= size then wrong = wrong + (s.key \== i)
    else wrong = wrong + (s.key \== 'S.'key)
  end
end
say wrong /* expect: 0 */
