queue = 1
list.1 = 1
wrong = 0
do i = 1 to 200000
    queue = queue (word(queue, words(queue)) + 1)
    list.1 = list.1 (word(list.1, i) + 1)
    wrong = wrong + (word(queue, i) \== i)
end
say wrong words(list.1) /* expect: 0 200001 */
/* Appending can lengthen the last word instead of adding one. */
queue = queue'x'
say words(queue) word(queue, 200001) /* expect: 200001 200001x */
