queue 'low'; call makebuf; queue 'high'
address system 'cat' with input fifo '' /* expect: high */
/* expect: low */
say queued() /* expect: 0 */
