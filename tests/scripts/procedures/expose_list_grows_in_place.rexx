list = 'a_long_first_name'; a_long_first_name = 1; second = 2
call inner /* expect: 1 SECOND */
list = list 'second'
call inner /* expect: 1 2 */
list = list 'third'; third = 3
call inner /* expect: 1 2 */
exit
inner: procedure expose (list); say a_long_first_name second; return
