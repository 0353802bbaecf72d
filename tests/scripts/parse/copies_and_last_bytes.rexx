n = 12005
parse var n n 1 m '' -2 z; say n m z /* expect: 12005 12005 05 */
parse var n '' -4 n 1 m; say n m /* expect: 2005 12005 */
parse value 7 with '' -3 z; say z /* expect: 7 */
parse value -70 with '' -1 z 1 y; say z y /* expect: 0 -70 */
parse value 'abc' with '' -0 z; say '['z']' /* expect: [] */
