count. = 0; k = 'x'
count.k = count.k + 1; count.k = count.k + 1
say count.k count.other count. /* expect: 2 0 0 */
list. = 'a default too long to be inline'
list.1 = list.1 'one'; list.1 = list.1 'more'
say list.1 /* expect: a default too long to be inline one more */
say list.2 /* expect: a default too long to be inline */
unset.1 = unset.1 'x'; say unset.1 /* expect: UNSET.1 x */
