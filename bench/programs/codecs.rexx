/* LZW, Base64 and CRC-32, in the ways that Rexx programs write them. */
numeric digits 12
seed = 7
text = ''
do 6000
  seed = (seed * 1103 + 12345) // 65536
  text = text word('the of and to in is that it was for on are as with', seed % 7 // 14 + 1)
end
packed = lzw(text)
coded = base64(text)
say length(packed) length(coded) c2x(crc32(packed)) c2x(crc32(coded)) (unbase64(coded) == text)
exit

lzw: procedure
  parse arg text
  code. = ''
  do next = 0 to 255; byte = d2c(next, 1); code.byte = next; end
  run = ''; out = ''
  do i = 1 to length(text)
    longer = run || substr(text, i, 1)
    if code.longer \== '' then run = longer
    else do
      out = out || d2c(code.run, 2)
      if next < 65536 then do; code.longer = next; next = next + 1; end
      run = right(longer, 1)
    end
  end
  return out || d2c(code.run, 2)

alphabet: return xrange('A', 'Z') || xrange('a', 'z') || '0123456789+/'

base64: procedure
  letters = alphabet()
  bits = x2b(c2x(arg(1)))
  out = ''
  do i = 1 to length(bits) by 6
    out = out || substr(letters, x2d(b2x(substr(bits, i, 6, 0))) + 1, 1)
  end
  return out

unbase64: procedure
  parse arg coded
  letters = alphabet()
  bits = ''
  do i = 1 for length(coded)
    bits = bits || right(x2b(d2x(pos(substr(coded, i, 1), letters) - 1)), 6, 0)
  end
  return x2c(b2x(left(bits, length(bits) % 8 * 8)))

crc32: procedure
  parse arg bytes
  do n = 0 to 255
    entry = d2c(n, 4)
    do 8
      is_odd = c2d(right(entry, 1)) // 2
      entry = d2c(c2d(entry) % 2, 4)
      if is_odd then entry = bitxor(entry, 'EDB88320'x)
    end
    table.n = entry
  end
  crc = 'FFFFFFFF'x
  do i = 1 to length(bytes)
    n = c2d(bitxor(right(crc, 1), substr(bytes, i, 1)))
    crc = bitxor(table.n, '00'x || left(crc, 3))
  end
  return bitxor(crc, 'FFFFFFFF'x)
