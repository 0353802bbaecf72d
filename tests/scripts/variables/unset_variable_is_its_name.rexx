say name Mixed_Case a!?_1 /* expect: NAME MIXED_CASE A!?_1 */
x = name; name = 1; say x /* expect: NAME */
say length(abcdefghij) (abc == 'ABC') /* expect: 10 1 */
if 0 then sometimes = 1
say sometimes /* expect: SOMETIMES */
