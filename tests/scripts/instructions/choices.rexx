/* Comparisons of strings as branches, and as tables. */
list = 'ant bee cat dog elk'
do 10
  do n = 1 to 10
    name = word(list, n // 5 + 1)
    other = word(list, n // 3 + 1)
    line = name
    if name == other then line = line 'a'
    if name \== other then line = line 'b'
    if name == 'cat' then line = line 'c'
    if name \== 'cat' then line = line 'd'
    if name = 'dog' then line = line 'e'
    if name \= 'dog' then line = line 'f'
    flag = n > 5; line = line '|'
    if flag then line = line 'g'
    if \flag then line = line 'h'
    select
      when name = 'ant' then line = line 1
      when name = 'bee' then line = line 2
      when name = 'cat' then line = line 3
      when name = 'dog' then line = line 4
      otherwise line = line 0
    end
    select
      when other == 'elk' then line = line 5
      when other == 'dog' then line = line 4
      when other == 'cat' then line = line 3
      when other == 'bee' then line = line 2
      otherwise line = line 0
    end
    lines.n = line
  end
end
do n = 1 to 10; say lines.n; end
/* expect: bee a d f | h 2 2 */
/* expect: cat a c f | h 3 3 */
/* expect: dog b d e | h 4 0 */
/* expect: elk b d f | h 0 2 */
/* expect: ant b d f | h 1 3 */
/* expect: bee b d f | g 2 0 */
/* expect: cat b c f | g 3 2 */
/* expect: dog b d e | g 4 3 */
/* expect: elk b d f | g 0 0 */
/* expect: ant b d f | g 1 2 */
