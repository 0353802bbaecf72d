say 'never' outer()
outer: procedure; do 3; call inner; end; return 1
inner: exit 3 + 4
/* expect status: 7 */
