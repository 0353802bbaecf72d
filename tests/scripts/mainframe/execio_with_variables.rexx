call value 'DD_DATA', 'f', 'ENVIRONMENT'
out.1 = 'one'; out.2 = ''; out.3 = 'three'
'EXECIO 4 DISKW DATA (STEM out. FINIS'
say rc contents('f') /* expect: 0 one//three/OUT.4/ */
'execio * diskr data (finis stem in.)'
say rc in.0 in.1 '['in.2']' in.3 /* expect: 0 4 one [] three */
'EXECIO 1 DISKR DATA(STEM line FINIS'
say line0 line1 /* expect: 1 one */
key = 'k'
'EXECIO 1 DISKR DATA (STEM table.key. FINIS'
say table.key.0 table.key.1 /* expect: 1 one */
'EXECIO * DISKW DATA (STEM out. FINIS'
say contents('f') /* expect: one/ */
line2 = 'two'
'EXECIO * DISKW DATA (STEM line FINIS'
say contents('f') /* expect: one/two/ */
exit

contents:
    call stream arg(1), 'C', 'CLOSE'
    return translate(charin(arg(1), 1, chars(arg(1))), '/~', '0A0D'x)
