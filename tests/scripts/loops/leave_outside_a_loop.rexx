if 0 then leave
say 'reached' /* expect: reached */
do; leave; end
/* expect error: 28.1 */
