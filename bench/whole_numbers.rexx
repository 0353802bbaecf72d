/* Loops over whole numbers: trial division, digit sums and Pythagorean triples. */
primes = 1
do n = 3 to 100000 by 2
  do divisor = 3 by 2 while divisor * divisor <= n
    if n // divisor = 0 then iterate n
  end
  primes = primes + 1
end

harshad = 0
do n = 1 to 100000
  sum = 0
  rest = n
  do until rest = 0
    sum = sum + rest // 10
    rest = rest % 10
  end
  if n // sum = 0 then harshad = harshad + 1
end

triples = 0
do a = 1 to 1000
  c = a
  do b = a to 1000
    square = a * a + b * b
    do while c * c < square
      c = c + 1
    end
    if c * c = square then triples = triples + 1
  end
end
say primes harshad triples
