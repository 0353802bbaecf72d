numeric digits 60000
power = 3 ** 100000
say length(power) left(power, 12) right(power, 12) /* expect: 47713 133497141423 865522000001 */
say (power / 3 ** 40000 == 3 ** 60000) ((power + 17) // 3 ** 50000) /* expect: 1 17 */
say right(1 / (power + 1), 19) /* expect: 998700541047E-47713 */
