/* Least squares by Gaussian elimination, with home-made SQRT, EXP and SIN at twenty digits. */
numeric digits 20
terms = 7; points = 1500
matrix. = 0
do p = 1 to points
  x.p = p / points * 3
  y.p = sin(x.p) * exp(-x.p / 2) + sqrt(x.p) / 10
  do i = 1 to terms
    do j = 1 to terms
      matrix.i.j = matrix.i.j + x.p ** (i + j - 2)
    end
    matrix.i.0 = matrix.i.0 + y.p * x.p ** (i - 1)
  end
end
do i = 1 to terms
  do k = 1 to terms
    if k = i then iterate
    factor = matrix.k.i / matrix.i.i
    do j = 0 to terms; matrix.k.j = matrix.k.j - factor * matrix.i.j; end
  end
end
squares = 0
do p = 1 to points
  fitted = 0
  do i = terms to 1 by -1; fitted = fitted * x.p + matrix.i.0 / matrix.i.i; end
  squares = squares + (fitted - y.p) ** 2
end
say format(sqrt(squares / points), , 8)
exit

sqrt: procedure
  parse arg x
  root = (x + 1) / 2
  do until abs(root - last) < 1e-17
    last = root
    root = (root + x / root) * 0.5
  end
  return root

exp: procedure
  parse arg x
  numeric digits digits() + 3
  sum = 1; term = 1
  do n = 1 until sum = last
    last = sum; term = term * x / n; sum = sum + term
  end
  numeric digits digits() - 3
  return sum + 0

sin: procedure
  parse arg x
  sum = x; term = x
  do n = 2 by 2 until sum = last
    last = sum; term = -term * x * x / (n * (n + 1)); sum = sum + term
  end
  return sum
