/* Strings built a piece at a time: look-and-say terms, a table in HTML, and lists of numbers. */
term = '1'
do 38
  next = ''
  run = 1
  do i = 1 to length(term)
    digit = substr(term, i, 1)
    if digit == substr(term, i + 1, 1) then run = run + 1
    else do
      next = next || run || digit
      run = 1
    end
  end
  term = next
end

total = 0
do page = 1 to 4000
  html = '<table>'
  do row = 1 to 20
    html = html'<tr>'
    do column = 1 to 8
      html = html'<td class="c'column'">'row * column + page'</td>'
    end
    html = html'</tr>'
  end
  list = ''
  do n = page to page + 300
    list = list n
  end
  total = total + length(html'</table>') + length(list)
end
say length(term) right(term, 12) total
