/* Between characters, hexadecimal, binary and decimal: Base64, a CRC, a dump and amounts. */
alphabet = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/'
numeric digits 10
do byte = 0 to 255
  entry = d2c(byte, 4)
  do 8
    n = c2d(entry)
    entry = d2c(n % 2, 4)
    if n // 2 then entry = bitxor(entry, 'EDB88320'x)
  end
  table.byte = entry
end

crc = 'FFFFFFFF'x
total = 0
seed = 17
do 100000
  seed = (seed * 1366 + 150889) // 714025
  bytes = x2c(d2x(seed * 23, 6))
  bits = x2b(c2x(bytes))
  do i = 1 to 24 by 6
    letter = substr(alphabet, x2d(b2x(substr(bits, i, 6))) + 1, 1)
    index = c2d(bitxor(right(crc, 1), letter))
    crc = bitxor('00'x || left(crc, 3), table.index)
  end
  total = total + length(format(seed / 64, 6, 2)) + c2d(bitand(bytes, '00000F'x))
end
say c2x(crc) total
