/* Parses JSON a character at a time into a stem of paths, and writes it out indented. */
text = '['
do i = 1 to 300
  text = text'{"id": 'i', "name": "Item \"'i'\"", "price": 'i * 1.25', "tags": ["new", "sale"],',
         '"size": {"width": 'i // 40', "height": null}, "stocked": true},' || '0a'x
end
text = text'{}]'
do 12
  at = 1
  drop node.
  call read_value 'root'
  out = ''
  call write_value 'root', 0
end
say length(out) c2x(right(out, 20)) node.root.!count
exit

skip_blanks:
  do while pos(substr(text, at, 1), ' ' || '090a0d'x) > 0; at = at + 1; end
  return substr(text, at, 1)

read_value: procedure expose text at node.
  parse arg path
  first = skip_blanks()
  select
    when first == '{' | first == '[' then do
      closer = translate(first, '}]', '{[')
      node.path.!kind = first
      at = at + 1
      do count = 0 while skip_blanks() \== closer
        key = count + 1
        if first == '{' then do
          node.path.!key.key = read_string()
          if skip_blanks() \== ':' then exit 1
          at = at + 1
        end
        call read_value path'.'key
        if skip_blanks() == ',' then at = at + 1
      end
      node.path.!count = count
      at = at + 1
    end
    when first == '"' then do
      node.path.!kind = 'string'
      node.path = read_string()
    end
    otherwise
      stop = verify(text, ',]} ', 'M', at)
      node.path.!kind = 'plain'
      node.path = substr(text, at, stop - at)
      at = stop
  end
  return

read_string: procedure expose text at
  string = ''
  do at = at + 1
    character = substr(text, at, 1)
    if character == '"' then leave
    if character == '\' then do; at = at + 1; character = substr(text, at, 1); end
    string = string || character
  end
  at = at + 1
  return string

write_value: procedure expose node. out
  parse arg path, depth
  kind = node.path.!kind
  if kind == 'string' then out = out'"'changestr('"', node.path, '\"')'"'
  else if kind == 'plain' then out = out || node.path
  else do
    out = out || kind
    do key = 1 to node.path.!count
      out = out || copies(',', key > 1) || '0a'x || copies('  ', depth + 1)
      if kind == '{' then out = out'"'node.path.!key.key'": '
      call write_value path'.'key, depth + 1
    end
    out = out || translate(kind, '}]', '{[')
  end
  return
