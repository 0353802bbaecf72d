/* stdin: ab */
say SysGetKey() SysGetKey('NoEcho', 5) c2x(SysGetKey()) '['SysGetKey()']' /* expect: a b 0A [] */
say SysTextScreenSize() linesize() /* expect: 24 80 79 */
