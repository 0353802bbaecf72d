/* stdin: first */
/* stdin: second */
/* stdin: third */
/* stdin: fourth */
/* stdin: fifth */
call charout , charin() || charin('', , 2) ''
call lineout , linein() /* expect: fir st */
parse pull line
call lineout '<stdout>', line linein('<stdin>') /* expect: second third */
queue 'queued'
parse linein line
call lineout 'stdout', line queued() linein('STDIN') /* expect: fourth 1 fifth */
say lines() chars() /* expect: 0 0 */
call lineout '<stderr>', 'grumble' /* expect stderr: grumble */
