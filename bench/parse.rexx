/* PARSE with words, literals, variable patterns and columns, over a few kinds of record. */
do i = 0 to 99
  log.i = '10.0.'i // 7'.'i '- user'i '[12/Mar/2024:'right(i // 24, 2, 0)':15:42 +0100]',
    '"GET /shop/item'i'.html?colour=red&size='i // 5 'HTTP/1.1"' 200 + i // 3 * 100 i * 37
  card.i = left('Customer' i, 20)right(i * 131, 8, 0)'20240312'left('Amsterdam', 14)'NL'
  row.i = i';widget' i';'i * 3';in stock;aisle' i // 12
end

separator = ';'
checksum = 0
do n = 1 to 350000
  i = n // 100
  parse var log.i host . user '[' day '/' month '/' year ':' hour ':' . '] "' request '"',
    status bytes
  parse var request method path '?' query protocol
  parse var host . '.' . '.' subnet '.' .
  total = hour + subnet + status + bytes + length(path)
  do while query \== ''
    parse var query key '=' setting '&' query
    if key == 'size' then total = total + setting
  end
  parse var card.i name 21 balance +8 opened +4 . 37 city +14 country
  parse upper var row.i . (separator) title (separator) quantity (separator) . (separator) . aisle
  checksum = (checksum * 31 + total + balance + opened + quantity + aisle) // 1000003
end
say checksum method protocol month strip(city) country title
