call inner 'a string too long to be inline', 2
exit
inner: procedure
  do 2
    parse arg s, n
    say s n
    s = 'changed'; n = n + 1
  end
  interpret 'say arg(1)'
  return
/* expect: a string too long to be inline 2 */
/* expect: a string too long to be inline 2 */
/* expect: a string too long to be inline */
