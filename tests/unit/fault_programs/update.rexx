/* Changes two records of a file that is there already. */
signal on error
'EXECIO 1 DISKRU records.txt 2 (SKIP'
push 'the second'
'EXECIO 1 DISKW records.txt'
'EXECIO 1 DISKRU records.txt (SKIP'
push 3
'EXECIO 1 DISKW records.txt (FINIS'
return 'updated'

error:
  return 'failed' rc
