say sigl /* expect: SIGL */
call where; say result /* expect: 2 */
say where() sigl /* expect: 3 3 */
say sigl where() sigl /* expect: 3 4 4 */
x = length('built-in'); say sigl /* expect: 4 */
call private; say sigl /* expect: 6 */
x = 1 +,
  where(); say sigl /* expect: 7 */
call private; say value('SI' || 'GL') /* expect: 9 */
exit
where: return sigl
private: procedure; call where; return
