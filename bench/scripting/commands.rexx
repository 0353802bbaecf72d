/* Starts 500 commands through the shell. */
total = 0
do n = 1 to 500
  'true' n
  total = total + rc
end
say total
