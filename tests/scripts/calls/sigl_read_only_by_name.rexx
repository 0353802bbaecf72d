call inner /* expect: 1 */
call other /* expect: 2 */
exit
inner: say value('si' || 'gl'); return
other: interpret 'say si' || 'gl'; return
