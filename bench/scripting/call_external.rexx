/* Calls the routine in next_value.rexx. */
value = 0
do 10000000
  value = next_value(value, 7)
end
say value
