say (' a ' = 'a') ('' = '   ') ('a' < 'ab') ('9' < '10x')
/* Only spaces are stripped, and the shorter string is padded with them. */
say ('09'x'a' = 'a') ('a' > 'a' || '00'x) ('a' << 'a' || '00'x)
say (copies(' ', 40) 'long enough for the heap' = 'long enough for the heap ')
