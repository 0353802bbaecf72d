do 2
  call inner
end
exit
inner: iterate
/* expect error: 28.2 */
