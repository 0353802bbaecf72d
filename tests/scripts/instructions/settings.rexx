/* Instructions that change a setting, or go through the host. */
do 10
  do n = 1 to 4
    numeric digits n + 8
    options 'nothing'
    signal on novalue
    signal off novalue
    call on error
    address 'OTHER'
    line = address()
    address
    trace off
    address system '' with output stem out.
    lines.n = line out.0 1 / 3 length(time()) value('N') .rs
    call off error
  end
end
do n = 1 to 4; say lines.n; end
exit
error: return
/* expect: OTHER 0 0.333333333 8 1 0 */
/* expect: OTHER 0 0.3333333333 8 2 0 */
/* expect: OTHER 0 0.33333333333 8 3 0 */
/* expect: OTHER 0 0.333333333333 8 4 0 */
