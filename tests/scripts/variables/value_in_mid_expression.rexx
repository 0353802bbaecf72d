a = 1; say a + value('a', 10) + a /* expect: 12 */
s = 'a string too long to be inline'
s = s || value('s', 'x') || s; say length(s) /* expect: 61 */
a = 1; say max(a, value('a', 5) - 1) a /* expect: 1 5 */
a = 1; if a = value('a', 2) then say 'same' /* expect: same */
i = 1; t.i = value('i', 2); say t.1 t.2 /* expect: T.1 1 */
