do i = 1 to 3
  drop i
end
/* expect error: 41 */
