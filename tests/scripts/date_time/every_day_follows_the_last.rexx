wrong = 0
previous = 18951231
do base = date('B', '1 Jan 1896') to date('B', '31 Dec 2004')
    day = date('S', base, 'B')
    wrong = wrong + (day <= previous) + (date('B', day, 'S') \= base)
    previous = day
end
say wrong previous /* expect: 0 20041231 */
