/* Starting short commands: through the shell, without it, and with their output in a stem. */
total = 0
do i = 1 to 170
  'test' i '-gt 0'
  address path 'true'
  address system 'echo' i with output stem out.
  total = total + out.1 + rc
end
say total
