s. = 'default'
drop s.500
do i = 1 to 1000 by 3; s.i = i; end
say s.499 s.500 s.501 /* expect: 499 S.500 default */
