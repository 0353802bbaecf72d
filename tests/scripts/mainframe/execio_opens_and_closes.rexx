call lineout 'f', 'old'
call value 'OUT', 'f', 'ENVIRONMENT'
call value 'MORE', '>>f', 'ENVIRONMENT'
call value 'SYSPRINT', '/dev/stdout', 'ENVIRONMENT'
'EXECIO 0 DISKW OUT (FINIS'
queue 'new'; 'EXECIO 1 DISKW MORE'
say contents('f') /* expect: old/new/ */
'EXECIO 0 DISKW OUT (OPEN FINIS'
say chars('f') /* expect: 0 */
queue 'printed'; 'EXECIO 1 DISKW SYSPRINT (FINIS' /* expect: printed */
queue 'by path'; 'EXECIO 1 DISKW Mixed.txt (FINIS'
say contents('Mixed.txt') /* expect: by path/ */
exit

contents:
    call stream arg(1), 'C', 'CLOSE'
    return translate(charin(arg(1), 1, chars(arg(1))), '/~', '0A0D'x)
