address tso
queue 'a'
'QELEM'; say rc /* expect: 0 */
do 3; 'MAKEBUF'; queue 'b'; queue 'c'; end
say rc queued() /* expect: 3 7 */
'QELEM'; say rc /* expect: 2 */
'DROPBUF'; 'QBUF'; say rc queued() /* expect: 2 5 */
'DROPBUF 3'; say rc /* expect: 2 */
'DROPBUF top'; say rc /* expect: 1 */
'DROPBUF 1'; say rc queued() /* expect: 0 1 */
'DROPBUF 0'; say rc queued() /* expect: 0 0 */
