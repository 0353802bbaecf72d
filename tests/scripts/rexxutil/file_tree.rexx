'mkdir -p d/sub/deep; touch d/Z.TXT d/.dot d/sub/b.txt; ln -s .. d/sub/loop'
call lineout 'd/a.txt', 'abc'
call list 'd/*', 'O' /* expect: 0: d/.dot d/Z.TXT d/a.txt d/sub */
call list 'd/', 'dso' /* expect: 0: d/sub d/sub/deep */
call list '*.txt', 'FSO' /* expect: 0: d/a.txt d/sub/b.txt */
call list './d/../d/?.txt', 'OI' /* expect: 0: d/Z.TXT d/a.txt */
call list 'd', 'O' /* expect: 0: d */
call list 'd/*.none', 'O' /* expect: 0: */
call list 'd/*', 'O', '*+***' /* expect: 0: d/sub */
call list 'no/*', 'O' /* expect: 2: */
call list 'd/a.txt/*', 'O' /* expect: 2: */
'chmod 640 d/a.txt'
call SysSetFileDateTime 'd/a.txt', '2001-02-03', '04:05:06'
call list 'd/a.txt' /* expect: 0: Sat Feb  3 04:05:06 2001          4 -rw-r----- d/a.txt */
call list 'd/a.txt', 'T' /* expect: 0: 2001/02/03/04/05          4 -rw-r----- d/a.txt */
call list 'd/a.txt', 'LH' /* expect: 0: 2001-02-03 04:05:06                4 -rw-r----- d/a.txt */
exit

list:
  line = SysFileTree(arg(1), 'found.', arg(2), arg(3))':'
  do i = 1 to found.0
    line = line changestr(directory()'/', found.i, '')
  end
  say line
  return
