/* Starting over for each word would scan about 10**11 bytes in each of these loops. */
n = 200000
up = ''
down = ''
do i = 1 to n
    up = up i
    down = down (n + 1 - i)
end
wrong = 0
do i = 1 while i <= words(up)
    wrong = wrong + (word(up, i) + word(down, i) \= n + 1)
end
do i = n to 1 by -1
    wrong = wrong + (subword(up, i, 1) \== i) + (wordlength(up, i) \= length(i))
    wrong = wrong + (substr(down, wordindex(down, n + 1 - i), 1) \== left(i, 1))
end
say wrong /* expect: 0 */
