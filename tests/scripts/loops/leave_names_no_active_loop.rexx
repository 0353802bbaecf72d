do i = 1 to 2
  leave j
end
/* expect error: 28.3 */
