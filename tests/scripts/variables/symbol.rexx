a = 1; s.1 = 1; d. = 0
say symbol('a') symbol('b') symbol('12') symbol('1e+3') /* expect: VAR LIT LIT LIT */
say symbol('s.a') symbol('s.b') symbol('s.') /* expect: VAR LIT LIT */
say symbol('d.') symbol('d.x') /* expect: VAR VAR */
say symbol('') symbol('a b') symbol('a+') symbol(' a') /* expect: BAD BAD BAD BAD */
