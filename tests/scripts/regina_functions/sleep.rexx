call time 'R'
say '['sleep(0.05)']' SysSleep('5E-2') SysSleep(0) SysSleep(1E-50) /* expect: [] 0 0 0 */
say time('E') >= 0.1 /* expect: 1 */
numeric digits 40
say SysSleep(1 / 3000) SysSleep(1 / 30000000) /* expect: 0 0 */
call sleep -1 /* expect error: 40.13 */
