/* Writes a million lines to standard output. */
do n = 1 to 1000000
  say 'This is line' n 'of the report'
end
