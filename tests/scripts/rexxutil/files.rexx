say SysMkDir('d') SysMkDir('d') SysMkDir('no/d') /* expect: 0 5 2 */
call lineout 'a', 'still in the buffer'
say SysCopyObject('a', 'd/b') linein('d/b') /* expect: 0 still in the buffer */
say SysCopyObject('a', './a') linein('a') /* expect: 87 still in the buffer */
say SysCopyObject('no', 'c') SysCopyObject('d', 'c') exists('c') /* expect: 2 1 0 */
say SysMoveObject('d/b', 'c') SysMoveObject('d/b', 'c') /* expect: 0 2 */
say SysCreateShadow('c', 'd/link') SysCreateShadow('c', 'd/link') /* expect: 0 5 */
say SysRmDir('d') SysFileDelete('d/link') SysRmDir('d') SysRmDir('c') /* expect: 1 0 0 3 */
say SysFileDelete('c') SysFileDelete('c') SysFileDelete('a' || '00'x) exists('a') /* expect: 0 2 2 1 */
say SysFileDelete(copies('x', 5000)) /* expect: 206 */
say words(SysDriveInfo('.')) '['SysDriveInfo('no')']' /* expect: 4 [] */
