say 10 % 3 (10 // 3) (-10 % 3) (-10 // 3)
say 10 // 0.3
say 3.6 // 1.3
say 10.2 // 1
/* A dividend smaller than the divisor is the remainder as it stands. */
say 1 // 5.00
numeric digits 40
say 2 ** 100 % 3 ** 20 (2 ** 100 // 3 ** 20)
