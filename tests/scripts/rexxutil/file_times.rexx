call lineout 'a', 'text'
say SysSetFileDateTime('a', '2001-02-03', '04:05:06') SysGetFileDateTime('a') /* expect: 0 2001-02-03 04:05:06 */
say SysSetFileDateTime('a', , '23:00:00') SysGetFileDateTime('a') /* expect: 0 2001-02-03 23:00:00 */
say SysSetFileDateTime('a', '2001-02-30') SysSetFileDateTime('a', 'x') SysSetFileDateTime('no') /* expect: -1 -1 -1 */
say SysCopyObject('a', 'b') SysGetFileDateTime('b', 'Write') /* expect: 0 2001-02-03 23:00:00 */
say SysSetFileDateTime('a') (left(SysGetFileDateTime('a'), 4) > 2001) /* expect: 0 1 */
say SysGetFileDateTime('no') /* expect: 2 */
