say c2d('a') c2d('') c2d('FF81'x) c2d('FF81'x, 1) c2d('81'x, 2) c2d('81'x, 0)
say x2d('') x2d('f 81') x2d('81', 2) x2d('81', 4) x2d('F081', 3) x2d('F081', 1)
say c2d(copies('00'x, 99) || '05'x) c2d(copies('FF'x, 99), 99)
numeric digits 40
say x2d(copies('F', 32)) x2d('8'copies(0, 15), 16) c2d('80'x || copies('00'x, 15), 16)
