/* A stem that a hot loop uses is reset, dropped, or grown by a routine between trips. */
a. = 0
do i = 1 to 400
  k = i // 4 + 1
  a.k = a.k + 1
  if i = 100 then say a.1 /* expect: 25 */
  if i = 200 then a. = 1000
  if i = 300 then call grow
end
say a.1 a.5000 a.5001 /* expect: 1050 5000 1000 */
do i = 1 to 300
  if i = 300 then drop a.
  last = a.i
end
say last /* expect: A.300 */
exit
grow: procedure expose a.
  do j = 5 to 5000; a.j = j; end
  return
