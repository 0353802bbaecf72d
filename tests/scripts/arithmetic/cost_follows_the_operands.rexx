numeric digits 999999999
say 1 / 4 1 / 2 ** 70
say length(10 ** 900000000 * 3)
say 1e999999990 % 1e999999980
say (-1) ** (10 ** 200 + 1)
