call popen 'id -un; echo $PPID; uname -snrvm; uname -m', 'told.'
say (userid() == told.1) (getpid() = told.2) (uname() == told.3) (uname('m') == told.4) /* expect: 1 1 1 1 */
say (gettid() = getpid()) (SysQueryProcess('pid') = getpid()) /* expect: 1 1 */
say SysQueryProcess('PPRIO') datatype(SysQueryProcess('PTIME'), 'N') /* expect: NORMAL 1 */
say word(SysVersion(), 1) == uname('S') /* expect: 1 */
say unixerror(2)';' SysGetErrorText(13) /* expect: No such file or directory; Permission denied */
/* not emulated: uname names the machine that runs QEMU */
