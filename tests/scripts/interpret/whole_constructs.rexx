interpret 's = ""; do i = 1 to 3; select; when i = 2 then iterate; otherwise s = s i; end; end'
say s /* expect:  1 3 */
do j = 1 to 2
  interpret 'do k = 5 to 6; s = s j || k; end'
end
say s /* expect:  1 3 15 16 25 26 */
