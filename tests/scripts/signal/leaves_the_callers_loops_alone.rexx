s = ''
do i = 1 to 3
  call inner
  s = s i
end
say s /* expect:  1 2 3 */
exit
inner: do forever; do 5; signal done; end; end
done: return
