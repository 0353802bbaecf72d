signal on syntax
x = ('a' + 1) noisy() (1 / 0)
syntax: say rc /* expect: 41 */
exit
noisy: say 'never'; return 1
