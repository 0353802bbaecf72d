queue 0
do i = 1 to 6; call makebuf; queue i; end
say dropbuf() dropbuf(7) dropbuf(4) queued() /* expect: 5 -2 3 4 */
say dropbuf(-2) queued() dropbuf(1) queued() /* expect: 1 2 0 1 */
say dropbuf() queued() /* expect: 0 0 */
queue 'a'
say makebuf() dropbuf(-9) queued() /* expect: 1 0 0 */
queue 'a'
say makebuf() desbuf() queued() makebuf() /* expect: 1 0 0 1 */
