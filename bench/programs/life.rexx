/* Conway's Life on rows that are strings. */
rows = 40; columns = 78
do r = 0 to rows + 1; row.r = copies(' ', columns + 2); end
row.19 = overlay(' **', row.19, 39)
row.20 = overlay('** ', row.20, 39)
row.21 = overlay(' * ', row.21, 39)
do 150
  do r = 1 to rows
    up = r - 1; down = r + 1
    next.r = row.r
    do c = 2 to columns + 1
      around = substr(row.up, c - 1, 3) || substr(row.r, c - 1, 3) || substr(row.down, c - 1, 3)
      alive = length(space(around, 0))
      if alive = 3 then next.r = overlay('*', next.r, c)
      else if alive \= 4 then next.r = overlay(' ', next.r, c)
    end
  end
  do r = 1 to rows; row.r = next.r; end
end
do r = 1 to rows; say strip(row.r, 'T'); end
