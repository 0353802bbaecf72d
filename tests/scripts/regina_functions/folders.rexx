home = directory()
call SysMkDir 'inner'
say chdir('nowhere') '['directory('nowhere')']' (directory() == home) /* expect: 1 [] 1 */
say directory('inner') == home'/inner' /* expect: 1 */
call lineout 'file', 'text'
say state('file') exists('file') state('other') exists('other') exists('') /* expect: 0 1 1 0 0 */
'cat file' /* expect: text */
say cd('..') exists('inner/file') exists('inner') /* expect: 0 1 1 */
