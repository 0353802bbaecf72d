say 2 ** 3 2 ** -3 0 ** 0 (-2) ** 3
say 1.7 ** 8
say 1.10 ** 2
say 10 ** 20
say 2 ** '3.0'
say 2 ** 999999999
numeric digits 30
say (1 + 1e-25) ** (10 ** 25)
