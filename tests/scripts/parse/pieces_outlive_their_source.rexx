s = copies('0123456789', 20)
parse var s head +100 tail
s = 'gone'
head = head || 'X'
say length(head) right(head, 3) left(tail, 3) /* expect: 101 89X 012 */
tail = tail || 'Y'
say right(head, 3) right(tail, 3) /* expect: 89X 89Y */
