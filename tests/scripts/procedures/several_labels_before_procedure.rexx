a = 'outer'
say first() second() /* expect: A A */
exit
first:
second: ;

  procedure
  return a
