wrong = 0
do size = 0 to 70
  bytes = substr(xrange(), 100 + size, size)
  sum = 0
  do i = 1 to size; sum = sum + c2d(substr(bytes, i, 1)); end
  wrong = wrong + (hash(bytes) \= sum // 256)
  wrong = wrong + (c2b(bytes) \== x2b(c2x(bytes))) + (b2c(c2b(bytes)) \== bytes)
  do bit = 0 to size * 8 - 1 by 13
    wrong = wrong + (bitcomp(bytes, bitchg(bytes, bit)) \= bit)
  end
  letters = copies('aZ', 40)
  wrong = wrong + (upper(letters, 3, size) \== overlay(upper(substr(letters, 3, size)), letters, 3))
end
say wrong /* expect: 0 */

symbol_bytes = ''
do code = 0 to 255
  if datatype(copies('a', code // 20) || d2c(code, 1), 'S') then
    symbol_bytes = symbol_bytes || d2c(code)
end
say symbol_bytes /* expect: !#$.0123456789?@ABCDEFGHIJKLMNOPQRSTUVWXYZ_abcdefghijklmnopqrstuvwxyz */
