do_next = 'FIRST'
signal value do_next
second: say 'second' only_in_first; signal ('TH' || 'IRD')
first: only_in_first = sigl; signal value 'SECOND'
third: say 'third'
/* expect: second 2 */
/* expect: third */
