do j = 1 to 2; end
do i = 1 to 2
  iterate j
end
/* expect error: 28.4 */
