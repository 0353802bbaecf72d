codes = '200 404 2027 4095 4096 -1 0200 name'
count. = 0
count.300 = 'a value too long to be inline'
count.301 = 1; drop count.301
call tally
say result /* expect: 10000 10000 10000 10000 10000 10000 10000 10000 */
say count.300 count.301 count.302 /* expect: a value too long to be inline COUNT.301 0 */
tails = ''
do tail over count.; tails = tails tail; end
say space(tails) /* expect: -1 200 300 404 2027 4095 4096 0200 name */
count. = 1
call tally
say result /* expect: 10001 10001 10001 10001 10001 10001 10001 10001 */
exit

tally:
  do 10000
    do i = 1 to words(codes); code = word(codes, i); count.code = count.code + 1; end
  end
  totals = ''
  do i = 1 to words(codes); code = word(codes, i); totals = totals count.code; end
  return space(totals)
