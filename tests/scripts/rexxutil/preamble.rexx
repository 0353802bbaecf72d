say RxFuncAdd('SysLoadFuncs', 'RexxUtil', 'SysLoadFuncs') SysLoadFuncs() /* expect: 0 0 */
say RxFuncAdd('syssleep', 'regutil', 'SysSleep') '['RxFuncErrMsg()']' /* expect: 0 [] */
say RxFuncQuery('SysFileTree') RxFuncQuery('SysIni') RxFuncQuery('LEFT') /* expect: 0 1 1 */
say RxFuncAdd('SqlLoadFuncs', 'rexxsql', 'SqlLoadFuncs') /* expect: 40 */
say RxFuncErrMsg() /* expect: RexxUtil is built in, and no other library can be loaded */
say RxFuncAdd('SysIni', 'rexxutil', 'SysIni') RxFuncAdd('Nap', 'rexxutil', 'SysSleep') /* expect: 50 50 */
say RxFuncDrop('SysCls') RxFuncDrop('Other') SysDropFuncs() SysUtilVersion() /* expect: 0 30 0 3.6 */
