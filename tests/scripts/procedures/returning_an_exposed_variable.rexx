s = 'a string too long to be inline'
say take() /* expect: a string too long to be inline */
say s /* expect: a string too long to be inline */
s = take() || '!'
say s /* expect: a string too long to be inline! */
call take
say result == s /* expect: 1 */
exit
take: procedure expose s; return s
