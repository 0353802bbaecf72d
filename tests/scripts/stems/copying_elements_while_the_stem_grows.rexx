s.0 = 'a value too long to be inline'
do i = 1 to 500; j = i - 1; s.i = s.j; k = 'k'i; s.k = s.i; end
s.0 = s.0
say s.500 == s.0 & s.k == s.0 /* expect: 1 */
