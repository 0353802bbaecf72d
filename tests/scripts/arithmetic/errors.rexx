say try("'a' + 1")
say try("1 * ''")
say try("-'1 2'")
say try("'1e1000000000' + 1")
say try("1 / 0.0")
say try("1 // 0")
say try("0 ** -1")
say try("2 ** 0.5")
say try("2 ** 1e9")
say try("1e9 % 1")
say try("1e9 // 1")
say try("1e999999999 * 10")
say try("1e-999999999 / 10")
say try("100 ** 999999999")
say try("100 ** -999999999")
numeric digits 999999999
say try("2 ** (10 ** 20)")
say try("9 ** 999999999")
exit

try:
  signal on syntax
  interpret 'answer =' arg(1)
  return answer
syntax:
  return 'error' .mn
