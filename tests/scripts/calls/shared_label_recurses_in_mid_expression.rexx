say factorial(10) /* expect: 3628800 */
say fibonacci(15) /* expect: 610 */
say nest(2) /* expect: left side 2(left side 1(|)1)2 */
exit
factorial: if arg(1) = 0 then return 1; return arg(1) * factorial(arg(1) - 1)
fibonacci: if arg(1) < 2 then return arg(1); return fibonacci(arg(1) - 1) + fibonacci(arg(1) - 2)
nest: if arg(1) = 0 then return '|'; return 'left side' arg(1)'('nest(arg(1) - 1)')'arg(1)
