say 12(3) a.b() !() /* expect: 36 dotted bang */
exit
12: return 12 * arg(1)
a.b: return 'dotted'
!: return 'bang'
