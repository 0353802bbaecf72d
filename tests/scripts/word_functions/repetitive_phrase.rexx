/* Trying the phrase at every word would compare about 10**10 words here. */
phrase = copies('a ', 50000)'b'
text = copies('a  ', 250000)
say wordpos(phrase, text) /* expect: 0 */
say wordpos(phrase, text 'b c') /* expect: 200001 */
