/* Strings, PARSE, stems, calls and conditions. */
return work()

work: procedure
  text = copies('the quick brown fox ', 80)
  do n = 1 to 6
    text = text reverse(word(text, n * 7)) || n
    count.n = words(text)
    grid.n.n = left(text, 20 + n)
    key = subword(text, n, 3)
    seen.key.n = translate(key)
  end
  parse var text first second 'fox' third +9 . rest
  changed = changestr('quick', space(rest, 2, '-'), 'slow and steady')
  do n = 1 to 40
    list.n = right(n * 7919 // 101, 12, '0')
  end
  list.0 = 40
  call SysStemSort 'list.'
  total = ''
  do tail over seen.
    total = total length(tail)
  end
  call value 'made_up.' || first, center(second, 30, '*')
  return count.6 grid.3.3 third length(changed) list.1 list.40 total depth(40, 'list.') ,
    value('made_up.' || first) c2x(right(changed, 9)) echo(copies(first, 500) || 'end') ,
    date('S', '3 Feb 2021') trapped()

depth: procedure expose grid.
  parse arg level, name
  if level = 0 then return grid.1.1 name
  numeric digits 12
  return depth(level - 1, name || '.')

trapped: procedure
  signal on novalue
  return never_given_a_value
novalue:
  return condition('D') sigl
