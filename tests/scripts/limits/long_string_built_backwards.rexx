/* Copying the string at each step would take many minutes. */
s = ''
do i = 1 to 1000000; s = i s; end
say words(s) word(s, 1) word(s, 1000000) /* expect: 1000000 1000000 1 */
s = ''
do 1000000; s = '((' || s; s = s || '))'; s = '[' || s || ']'; end
say length(s) left(s, 4) right(s, 4) /* expect: 6000000 [(([ ]))] */
s = ''
do 1000000; s = s || 'abcdefgh,'; s = left(s, length(s) - 1); end
say length(s) right(s, 10) /* expect: 8000000 ghabcdefgh */
