/* INTERPRET of the same few strings: a spreadsheet's formulas, applied to every row. */
formula.1 = 'net = quantity * price'
formula.2 = 'if quantity > 10 then discount = net % 20; else discount = 0'
formula.3 = 'tax = (net - discount) * 21 % 100'
formula.4 = 'code = left(region, 2) || right(row, 6, 0)'
formula.5 = 'total.region = total.region + net - discount + tax'
total. = 0
do row = 1 to 100000
  quantity = row // 17 + 1
  price = row // 89 + 10
  region = word('NORTH SOUTH EAST WEST', row // 4 + 1)
  do i = 1 to 5
    interpret formula.i
  end
end
say total.north total.south total.east total.west code
