say length(noisy(), noisy())
noisy: say 'evaluated'; return 1
/* expect: evaluated */
/* expect: evaluated */
/* expect error: 40.4 */
