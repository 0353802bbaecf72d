/* Each of these strings is likely to be made where an earlier one was. */
wrong = 0
do width = 1 to 20
    list = left(copies(copies('x', width)' ', 10), 300)
    do i = 1 to 10
        wrong = wrong + (wordindex(list, i) \= (i - 1) * (width + 1) + 1) + (words(list) \= 10)
    end
    drop list
end
say wrong /* expect: 0 */
