call lineout 'f.txt', 'a'
call lineout 'f.txt', 'b'
codes = ''
call try 'many DISKR f.txt' /* expect stderr: must be a whole number or * */
call try '1 DISK f.txt' /* expect stderr: DISKR, DISKRU or DISKW */
call try '1 DISKR' /* expect stderr: DD name is missing */
call try '1 DISKW f.txt 2' /* expect stderr: Only a line number */
call try '1 DISKW f.txt (LIFO' /* expect stderr: The options are */
call try '1 DISKR f.txt (STEM 1.' /* expect stderr: name of a variable */
call try '1 DISKR UNBOUND_NAME' /* expect stderr: No environment variable */
call try '1 DISKR missing.txt' /* expect stderr: EXECIO 1 DISKR missing.txt: No such file */
call try '1 DISKR .' /* expect stderr: Is a directory */
say codes /* expect:  20 20 20 20 20 20 20 20 20 */
codes = ''
call try '1 DISKR f.txt'
call try '1 DISKR f.txt 1' /* expect stderr: has been passed */
call try '1 DISKW f.txt' /* expect stderr: open for another operation */
call try '0 DISKR f.txt (FINIS'
call try '0 DISKRU f.txt (OPEN'
call try '1 DISKW f.txt (FINIS' /* expect stderr: No line has been read */
say codes queued() lines('f.txt', 'C') /* expect:  0 20 20 0 0 20 1 2 */
exit

try: 'EXECIO' arg(1); codes = codes rc; return
