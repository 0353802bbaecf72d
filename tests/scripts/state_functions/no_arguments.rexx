say arg() arg(1, 'E') '['arg(1)']' /* expect: 0 0 [] */
