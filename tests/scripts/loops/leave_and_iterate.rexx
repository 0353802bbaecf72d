s = ''
do i = 1 to 4
  do j = 1 to 4
    if j = 2 then iterate
    if j > i then iterate i
    if i = 4 then leave i
    s = s i || j
  end j
end i
say s '/' i j /* expect:  11 21 31 33 / 4 1 */
do i = 1 to 5
  select
    when i = 1 then do; do; iterate; end; end
    otherwise do; leave; end
  end
  say 'never'
end
say i /* expect: 2 */
