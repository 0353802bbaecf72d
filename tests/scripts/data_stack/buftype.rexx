queue 'low'; call makebuf; queue 'high'
say '['buftype()']' queued() /* expect: [] 2 */
/* expect stderr: ==> Lines: 2 */
/* expect stderr: ==> Buffer: 1 */
/* expect stderr: "high" */
