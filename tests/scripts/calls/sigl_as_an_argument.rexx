call first
exit
first: call second sigl
return
second: say arg(1) sigl
return
/* expect: 1 3 */
