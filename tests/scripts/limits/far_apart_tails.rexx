numeric digits 18
do power = 1 to 17; k = 10 ** power; s.k = power; end
say s.1000000000 s.100000000000000000 /* expect: 9 17 */
