signal on novalue
x = missing + noisy()
novalue: say condition('D') sigl /* expect: MISSING 2 */
exit
noisy: say 'never'; return 1
