/* Draws the Mandelbrot set, in decimal arithmetic.
   Usage: regulus mandelbrot.rexx [COLUMNS] */

parse arg columns .
if columns = '' then columns = 72
rows = columns % 6 * 2
shades = ' .,:;-=+*#%@'

do row = 0 to rows
  line = ''
  do column = 0 to columns
    steps = escape(-2.1 + 2.8 * column / columns, -1.2 + 2.4 * row / rows, 3 * length(shades))
    line = line || substr(shades, (steps + 2) % 3, 1)
  end
  say strip(line, 'Trailing')
end
exit

/* How many steps the point takes to leave the circle of radius 2, up to a limit. */
escape: procedure
  parse arg real, imaginary, limit
  x = real
  y = imaginary
  do steps = 1 to limit - 1 while x * x + y * y <= 4
    parse value (x * x - y * y + real) (2 * x * y + imaginary) with x y
  end
  return steps
