/* Each source and each pattern of PARSE. */
do 10
  do n = 1 to 4
    text = 'Ab' n 'cd,ef gh' n * n
    parse var text one two rest
    line = one two rest
    parse var text one . two . ',' three
    line = line '|' one two three
    parse var text one ',' two three
    line = line '|' one two three
    parse var text one 3 . +2 two three 10 .
    line = line '|' one two three
    parse var text '' -2 last
    parse upper var text one .
    parse lower var text two .
    line = line '|' last one two
    queue 'queued' n
    push 'pushed' n
    parse pull one
    parse pull two
    parse linein three
    parse source . how .
    parse version . level .
    lines.n = line '|' one two '<'three'>' how level
  end
end
do n = 1 to 4; say lines.n; end
/* expect: Ab 1 cd,ef gh 1 | Ab cd ef gh 1 | Ab 1 cd ef gh 1 | Ab cd,e  |  1 AB ab | pushed 1 queued 1 <> COMMAND 5.00 */
/* expect: Ab 2 cd,ef gh 4 | Ab cd ef gh 4 | Ab 2 cd ef gh 4 | Ab cd,e  |  4 AB ab | pushed 2 queued 2 <> COMMAND 5.00 */
/* expect: Ab 3 cd,ef gh 9 | Ab cd ef gh 9 | Ab 3 cd ef gh 9 | Ab cd,e  |  9 AB ab | pushed 3 queued 3 <> COMMAND 5.00 */
/* expect: Ab 4 cd,ef gh 16 | Ab cd ef gh 16 | Ab 4 cd ef gh 16 | Ab cd,e  | 16 AB ab | pushed 4 queued 4 <> COMMAND 5.00 */
