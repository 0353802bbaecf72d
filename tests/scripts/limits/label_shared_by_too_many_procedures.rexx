/* Each of 300 procedures falls through 2,000 labels, which is more than can be copied for them. */
file = 'many.rexx'
do p = 1 to 300; call lineout file, 'call p'p; end
call lineout file, 'return sum'
do p = 1 to 300; call lineout file, 'p'p': procedure expose sum; call s1; return'; end
call lineout file, "s1: if symbol('sum') == 'LIT' then sum = 0"
do s = 2 to 2000; call lineout file, 's's': sum = sum + 1'; end
call lineout file, 'return'
call lineout file
say many() /* expect: 599700 */
