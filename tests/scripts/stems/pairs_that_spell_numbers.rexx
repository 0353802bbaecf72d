parts = '0 1 10 00 05 -1 -0 0000001 123456789 12345678901234567890 5E3 x'
do m = 1 to words(parts)
  do n = 1 to words(parts)
    i = word(parts, m); j = word(parts, n)
    by_parts.i.j = m n
    k = i'.'j
    by_whole.k = m n
  end
end
agreed = 0
do m = 1 to words(parts)
  do n = 1 to words(parts)
    i = word(parts, m); j = word(parts, n); k = i'.'j
    agreed = agreed + (by_parts.k == m n & by_whole.i.j == m n)
  end
end
say agreed /* expect: 144 */
