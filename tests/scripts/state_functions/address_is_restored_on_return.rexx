address one; address two
call inner /* expect: TWO */ /* expect: ONE */
say address() /* expect: TWO */
address; say address() /* expect: ONE */
exit
inner: say address(); address; say address(); address three; address four; return
