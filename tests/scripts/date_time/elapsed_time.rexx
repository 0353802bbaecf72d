say time('E') /* expect: 0 */
do until time('E') > 0.002
end
say time('R') > 0.002 & time('E') = 0 /* expect: 1 */
say time('J') >= 0 /* expect: 1 */
