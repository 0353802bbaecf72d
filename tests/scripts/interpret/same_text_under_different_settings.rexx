do digits = 3 to 5 by 2
  numeric digits digits
  interpret 'say 2 / 3 (999 + 1)'
end
/* expect: 0.667 1.00E+3 */
/* expect: 0.66667 1000 */
