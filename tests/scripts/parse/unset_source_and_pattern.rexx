parse var nothing a +2 b; say a b /* expect: NO THING */
parse value 'aGAPb' with a (gap) b; say a b /* expect: a b */
signal on novalue
parse value 'x' with a (gap) b
exit 1
novalue: say condition('D') /* expect: GAP */
