i = 3; s = ''
do i = 1 to i; s = s i; end; say s /* expect:  1 2 3 */
i = 2; s = ''
do i = 10 by i for i; s = s i; end; say s /* expect:  10 12 */
i = 1; s = ''
do i = i to change(); s = s i; end; say s /* expect:  1 2 */
exit
change: i = 50; return 2
