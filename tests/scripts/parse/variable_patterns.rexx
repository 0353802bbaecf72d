s = 'abcdefghij'; n = 3; p = 'ef'
parse var s a (p) b; say a b /* expect: abcd ghij */
parse var s =(n) a +(n) -(n) b +1; say a b /* expect: cde c */
parse value '1234' with a (n) b; say a b /* expect: 12 4 */
n = ' 2.0 '
parse var s a +(n) .; say a /* expect: ab */
n = -2
parse var s 5 +(n) a +1; say a /* expect: c */
t.1 = 'd'; i = 1
parse var s a (t.i) .; say a /* expect: abc */
