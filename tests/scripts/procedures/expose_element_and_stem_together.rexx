s.1 = 1; s.2 = 2
call element_first; say s.1 s.2 /* expect: 11 12 */
call stem_first; say s.1 s.2 /* expect: 21 22 */
call element_then_stem; say s.1 s.2 /* expect: 31 22 */
call stem_then_element; say s.1 s.2 /* expect: 32 22 */
exit
element_first: procedure expose s.1 s.; s.1 = s.1 + 10; s.2 = s.2 + 10; return
stem_first: procedure expose s. s.1; s.1 = s.1 + 10; s.2 = s.2 + 10; return
element_then_stem: procedure expose s.1; s.2 = 0; call stem_first; return
stem_then_element: procedure expose s.; call one_element; return
one_element: procedure expose s.1 s.1; s.1 = s.1 + 1; s.2 = 0; return
