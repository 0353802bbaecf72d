/* Quadratic time in any of these loops would look like a hang. */
s = ''
do i = 1 to 1000000; s = s 'word'i; end
n = 0
do i = 1 to words(s); n = n + length(word(s, i)); end
say n /* expect: 9888896 */
n = 0
do while s \= ''; parse var s w s; n = n + 1; end
say n w /* expect: 1000000 word1000000 */
