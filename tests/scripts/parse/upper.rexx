s = 'Mixed case, 1e3'
parse upper var s a b ',' c; say a b c /* expect: MIXED CASE  1E3 */
say s /* expect: Mixed case, 1e3 */
parse upper var s a 'case' b; say '[' || b']' /* expect: [] */
call shout 'one', 'two' /* expect: ONE TWO one */
exit
shout: arg a, b; say a b arg(1); return
