do i = 1 to 2
  interpret 'do j = 1 to 2; x = i || trace("R") || j; end'
end
say x /* expect: 2R2 */
/* expect stderr: "1N1" */
