/* stdin: typed */
do i = 1 to 100
  queue i
  push -i
end
say queued() /* expect: 200 */
wrong = 0
do i = -100 to 100
  if i = 0 then iterate
  pull line
  wrong = wrong + (line \== i)
end
pull line
say wrong queued() line /* expect: 0 0 TYPED */
