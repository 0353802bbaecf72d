say 'one' /* expect: one */
'echo two' /* expect: two */
call charout , 'thr'
'echo ee' /* expect: three */
call lineout 'f', 'four'
'cat f' /* expect: four */
