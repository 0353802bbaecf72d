/* As call_external.rexx, with the routine in the same file. */
value = 0
do 10000000
  value = next_value(value, 7)
end
say value
exit

next_value: procedure
  parse arg value, step
  return (value + step) // 1000003
