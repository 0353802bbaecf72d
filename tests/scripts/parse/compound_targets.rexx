i = 1
parse value '2 two 3 three' with i t.i i t.i
say t.1 t.2 t.3 /* expect: T.1 two three */
parse value 'all 0' with u. u.0
say u.7 u.0 /* expect: all 0 */
parse var t.i t.i +2 rest
say t.3 rest /* expect: th ree */
