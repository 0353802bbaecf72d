/* Compares two versions of a file by their longest common subsequence, and near lines by edits. */
size = 700
do i = 1 to size
  old.i = '  MOVE FIELD-'right(i * 37 // 101, 3, 0) 'TO RECORD-'i // 13
  new.i = old.i
  if i // 9 = 0 then new.i = changestr('MOVE', old.i, 'ADD') 'ROUNDED'
end
common. = 0
do i = size to 1 by -1
  below = i + 1
  do j = size to 1 by -1
    after = j + 1
    if old.i = new.j then common.i.j = common.below.after + 1
    else common.i.j = max(common.below.j, common.i.after)
  end
end
edits = 0
do i = 1 to size
  if old.i \== new.i then edits = edits + distance(old.i, new.i)
end
say common.1.1 edits
exit

distance: procedure
  parse arg first, second
  do j = 0 to length(second); row.j = j; end
  do i = 1 to length(first)
    diagonal = row.0
    row.0 = i
    do j = 1 to length(second)
      k = j - 1
      cost = substr(first, i, 1) \== substr(second, j, 1)
      parse value min(row.j + 1, row.k + 1, diagonal + cost) row.j with row.j diagonal
    end
  end
  return value('row.'length(second))
