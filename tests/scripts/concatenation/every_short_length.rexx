letters = 'abcdefghijklmnopqrstuvwxyz'; agreed = 0
do m = 0 to 12
  do n = 0 to 12
    a = left(letters, m); b = substr(letters, m + 1, n)
    agreed = agreed + (a || b == left(letters, m + n) & a b == insert(' ', a || b, m))
  end
end
say agreed /* expect: 169 */
say c2x('00'x || '' || '0000'x 'ff'x) /* expect: 00000020FF */
