/* Quadratic time in any of these loops would look like a hang. */
list.1 = ''; text = ''; k = 1
do 1000000; list.k = list.k 'twenty bytes a time'; end
do 1000000; call add 'twenty bytes a time'; end
say length(list.1) length(text) /* expect: 20000000 20000000 */
exit
add: procedure expose text; text = text arg(1); return
