s = 'first second third and a long tail'
parse var s s rest; say s '/' rest /* expect: first / second third and a long tail */
parse var rest w rest; say w '/' rest /* expect: second / third and a long tail */
parse var rest rest 6 w 1 all; say rest '/' all /* expect: third / third and a long tail */
parse value 'a b c' with x x x; say x /* expect: c */
a = 'left'; b = 'right'
parse value a b with b a; say a b /* expect: right left */
