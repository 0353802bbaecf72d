a = 1; say a + change() a /* expect: 11 100 */
a = 1; say change() + a /* expect: 110 */
a = 1; say a + exposed() a /* expect: 11 100 */
a = 1; say a || change() || a /* expect: 110100 */
a = 1; a = a + change(); say a /* expect: 11 */
a = 1; say a * 2 + (a + change()) * a /* expect: 1102 */
a = 1; if a < change() then say 'less' /* expect: less */
a = 1; say a forget() a /* expect: 1 gone A */
a = 1; say max(a, change()) list(a, forget(), a) /* expect: 10 100/gone/A */
exit
change: a = 100; return 10
exposed: procedure expose a; a = 100; return 10
forget: drop a; return 'gone'
list: return arg(1)'/'arg(2)'/'arg(3)
