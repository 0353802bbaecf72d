say 2 / 3
say 5 / 2
say 8.0 / 2
say 1000 / 0.1
say 1e12 / 1
numeric digits 45
say -1 / 7
say 1 / 1.0000000000000000000000001
