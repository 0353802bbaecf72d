say '['justify('The blue sky', 14)']' /* expect: [The  blue  sky] */
say justify('  The   blue sky ', 12, '+') /* expect: The+blue+sky */
say justify('The blue sky', 8, '+') justify('The blue sky', 9, '+') /* expect: The+blue The++blue */
say justify('The blue sky', 10, '+') justify('The blue', 2) /* expect: The+blue+s Th */
say justify('a b c d', 8, '+') justify('a b c d', 12, '+') /* expect: a+b++c+d a+++b+++c++d */
say justify('abc', 6, '+') justify('', 3, '+') '['justify('a', 0)']' /* expect: abc+++ +++ [] */
say justify('1 2', 3, 0) + 1 /* expect: 103 */
say length(justify(copies('word ', 100000), 1000000)) /* expect: 1000000 */
say justify('a', -1) /* expect error: 40.13 */
