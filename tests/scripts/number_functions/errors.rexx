say try("abs('a')")
say try("sign('1e1000000000')")
say try("max(1, 'b')")
say try("min(1, , 2)")
say try("trunc(1, -1)")
say try("trunc(1, 0.5)")
say try("format(-123, 3)")
say try("format(1e12, , , 1)")
say try("format(1, 999999999999999)")
say try("c2d('FFFFFFFF'x)")
say try("x2d(copies(7, 99))")
say try("x2d('1 2')")
say try("d2x(-1)")
say try("d2c(1.5)")
say try("d2x(1234567890)")
say try("datatype(1, 'Q')")
exit

try:
  signal on syntax
  interpret 'answer =' arg(1)
  return answer
syntax:
  return 'error' .mn
