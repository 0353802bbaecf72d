/* A match at every place around the edges of the blocks in which long text is searched. */
wrong = 0
do place = 1 to 700
  text = overlay('needle', copies('needl-', 120), place)
  wrong = wrong + (pos('needle', text) \= place) + (lastpos('needle', text) \= place)
  text = overlay('!', copies('.', min(place + place // 3, 700)), place)
  wrong = wrong + (pos('!', text) \= place) + (pos('!', text, place) \= place),
    + (pos('!', text, place + 1) \= 0)
end
say wrong /* expect: 0 */
say pos('00'x, 'abc') pos('00'x, 12) pos(2, 1232, 3) pos('-', -1) /* expect: 0 0 4 1 */
