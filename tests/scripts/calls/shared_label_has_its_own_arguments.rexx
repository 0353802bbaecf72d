call outer 'a', 'b' /* expect: 1 c */ /* expect: 0 [] */ /* expect: 2 a b */
exit
outer: call inner 'c'; call bare; say arg() arg(1) arg(2); return
inner: say arg() arg(1); return
bare: say arg() '['arg(1)']'; return
