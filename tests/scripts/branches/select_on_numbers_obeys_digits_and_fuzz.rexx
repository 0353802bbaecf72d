say name(1001) name(1003) name(1004) name(1000000002) /* expect: a c d e */
numeric digits 10
say name(1000000002) /* expect: f */
numeric digits 3
say name(1003) name(1000) /* expect: a a */
numeric digits 4
numeric fuzz 1
say name(1003) name(1000) /* expect: a a */
exit
name: procedure
  parse arg n
  select
    when n = 1001 then return 'a'
    when n = 1002 then return 'b'
    when n = 1003 then return 'c'
    when n = 1004 then return 'd'
    when n = 1000000001 then return 'e'
    when n = 1000000002 then return 'f'
    otherwise return '?'
  end
