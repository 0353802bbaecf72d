call first; say s /* expect: abc */
s = ''; call second; say s /* expect: bc */
exit
first: s = 'a'
second: s = s'b'
third: s = s'c'; return
