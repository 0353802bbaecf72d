say name(1) name(2) name(3) name(6) name(-1) name(0) /* expect: one two three six minus zero */
say name(5) name(7) name(-2) name('') name('one') name(1.5) /* expect: ? ? ? ? ? ? */
say name('01') name(2.0) name(' 3 ') name('+4') name('60E-1') /* expect: one two three four six */
say name('-0') name(0.00) name('- 1') /* expect: zero zero minus */
say name(1.0000000001) name(4294967297) /* expect: one ? */
say name(copies(' ', 30) 2) /* expect: two */
exit
name: procedure
  parse arg n
  select
    when n = 1 then return 'one'
    when n = 2 then return 'two'
    when n = 3 then return 'three'
    when 4 = n then return 'four'
    when n = 2 then return 'never'
    when n = 6 then return 'six'
    when n = -1 then return 'minus'
    when n = 0 then return 'zero'
    otherwise return '?'
  end
