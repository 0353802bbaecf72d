sum = 0
do i = 1 to 3000
  interpret 'v'i '= "a constant of text number' i'"; sum = sum +' i
end
say sum '/' v1 '/' value('v3000')
/* expect: 4501500 / a constant of text number 1 / a constant of text number 3000 */
