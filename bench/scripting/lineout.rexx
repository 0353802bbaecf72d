/* Writes a million lines to a file. */
do n = 1 to 1000000
  call lineout 'lines.txt', 'This is line' n 'of the report'
end
call lineout 'lines.txt'
