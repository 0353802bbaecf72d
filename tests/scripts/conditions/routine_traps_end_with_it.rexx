call sets
say missing /* expect: MISSING */
signal on novalue
call clears /* expect: MISSING */
say missing
exit 1
sets: signal on novalue; return
clears: signal off novalue; say missing; return
novalue: say 'trapped on line' sigl /* expect: trapped on line 5 */
