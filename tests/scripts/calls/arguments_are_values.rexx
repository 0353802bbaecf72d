s = 'a string too long to be inline'
call change s /* expect: a string too long to be inline */
say s /* expect: a string too long to be inline! */
call append s /* expect: a string too long to be inline! */
say s /* expect: a string too long to be inline! */
exit
change: s = s'!'; say arg(1); return
append: procedure; parse arg t; t = t'?'; say arg(1); return
