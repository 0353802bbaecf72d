say RxFuncAdd('SysLoadFuncs', 'RexxUtil', 'SysLoadFuncs') SysLoadFuncs() /* expect: 0 0 */
say RxFuncAdd('syssleep', 'rexxutil', 'SysSleep') '['RxFuncErrMsg()']' /* expect: 0 [] */
say RxFuncQuery('SysFileTree') RxFuncQuery('SysIni') RxFuncQuery('LEFT') /* expect: 0 1 1 */
say RxFuncAdd('LoadFuncs', 'absent', 'LoadFuncs') /* expect: 40 */
say word(RxFuncErrMsg(), 1) /* expect: libabsent.so: */
say RxFuncAdd('SysCls', 'rexxutil') '['RxFuncErrMsg()']' /* expect: 0 [] */
say RxFuncAdd('SysAbsent', 'rexxutil') RxFuncAdd('Nap', 'rexxutil', 'Absent') /* expect: 50 50 */
say RxFuncDrop('SysCls') RxFuncDrop('Other') SysDropFuncs() SysUtilVersion() /* expect: 0 30 0 3.6 */
