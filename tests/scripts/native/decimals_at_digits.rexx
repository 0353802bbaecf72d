/* Sums that were exact for many trips come to need rounding, or become zero or tiny. */
numeric digits 6
sum = 9000.00
do 300; sum = sum + 3.35; end
say sum /* expect: 10005.1 */
sum = -75.00
do 300; sum = sum + 0.25; end
say sum /* expect: 0 */
do i = 300 to 1 by -1; product = (i * 0.001) * 0.0001; end
say product /* expect: 1E-7 */
numeric digits 20
sum = 22517998136851.00
do 300; sum = sum + 0.01; end
say sum /* expect: 22517998136854.00 */
do i = 1 to 300; product = 4294967296.5 * (i % 300 * 4294967295 + 1); end
say product /* expect: 18446744075857035264 */
