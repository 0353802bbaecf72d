/* Quadratic time would look like a hang. */
do i = 1 to 400000; list = 'name'i; call set; end
say name1 name400000 /* expect: 1 400000 */
exit
set: procedure expose i (list); call value list, i; return
