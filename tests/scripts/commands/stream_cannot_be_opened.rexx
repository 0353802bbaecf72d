trace off
call on failure
address system 'touch ran' with input stream 'missing' /* expect: FAILURE 127 */
address system 'touch ran' with output stream '.' /* expect: FAILURE 126 */
say stream('missing', 'D') /* expect: No such file or directory */
say stream('ran', 'C', 'QUERY EXISTS') == '' /* expect: 1 */
exit

failure: say condition('C') rc; return
