signal on novalue
a = 1
if a = 0 & missing = 1 then nop
exit 1
novalue: say condition('D') /* expect: MISSING */
