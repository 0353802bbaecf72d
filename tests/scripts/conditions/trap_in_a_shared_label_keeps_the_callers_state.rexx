signal on syntax
s = ''
do i = -1 to 1
  s = s 'the inverse is' inverse(i)';'
end
say s /* expect:  the inverse is -1; the inverse is none; the inverse is 1; */
exit
inverse: do 2; x = 1 / arg(1); end; return x
syntax: do 3; end; return 'none'
