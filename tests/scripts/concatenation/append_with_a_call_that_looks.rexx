s = 'a string too long' 'to be inline'
s = s '+' peek()
say s /* expect: a string too long to be inline + 30 */
s = s || replace()
say s /* expect: a string too long to be inline + 30! */
exit
peek: return length(s)
replace: procedure expose s; s = s 'lost'; return '!'
