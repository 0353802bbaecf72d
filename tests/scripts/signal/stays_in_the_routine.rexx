x = 'main'
call inner 'argument'
say 'back' x /* expect: X argument */ /* expect: back main */
exit
in_main: say x arg(1); return
inner: procedure; signal in_main
