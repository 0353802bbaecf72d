/* Constant columns, on subjects of every kind that end before, at and after them. */
card = 'Ada Lovelace        0000123420240312Amsterdam'
parse var card name 21 balance +8 . +4 month +2 . 37 city
say '['name']' balance month city /* expect: [Ada Lovelace        ] 00001234 03 Amsterdam */
parse var card 5 last +8 5 again +0 same 2 back
say last'|'length(again) length(same) length(back) /* expect: Lovelace|41 41 44 */
parse value 20240312 with year 5 month 7 day 9 none 20 far
say year month day '['none || far']' /* expect: 2024 03 12 [] */
parse value -1.50 with sign +1 digits; say sign digits /* expect: - 1.50 */
parse value 'ab' with a 2 b 9 c 1 d +1; say a b '['c']' d /* expect: a b [] a */
parse value 'abcdef' with a 3 b '' -2 c; say a b c /* expect: ab cdef ef */
parse value 'abcdef' with 9 a -2 b; say '['a']' b /* expect: [] ef */

/* The subject may be any of its own targets. */
text = copies('abcde', 4)
parse var text 3 text; say text /* expect: cdeabcdeabcdeabcde */
parse var text text 11 rest; say text rest /* expect: cdeabcdeab cdeabcde */
parse var text first +1 text; say first text /* expect: c deabcdeab */
