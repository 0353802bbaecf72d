say trunc(12.9) trunc(-12.9) trunc(127.09782, 3) trunc(127.1, 3)
say trunc(-0.5) trunc(-0.05, 1) trunc(0.00127, 4)
say trunc(1234567890123) trunc(0.99999999999) trunc(1e-9, 10)
numeric digits 40
say trunc(100 / 7, 25)
