numeric digits 40
do power = 30 to 66
  k = 2 ** power; s.k = power
end
say s.4294967296 s.2305843009213693952 s.18446744073709551616 s.0 /* expect: 32 61 64 S.0 */
k = '1844674407' || '3709551616'; say s.k /* expect: 64 */
numeric digits 9
k = 2 ** 33; say s.k /* expect: S.8.58993459E+9 */
