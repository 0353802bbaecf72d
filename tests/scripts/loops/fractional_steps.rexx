s = ''; do x = 0 to 1 by 0.25; s = s x; end; say s /* expect:  0 0.25 0.50 0.75 1.00 */
s = ''; do x = 1.0 to 3; s = s x; end; say s /* expect:  1.0 2.0 3.0 */
s = ''; do x = 1 to 3 by 1.0; s = s x; end; say s /* expect:  1 2.0 3.0 */
s = ''; do x = 1 to 2.9; s = s x; end; say s /* expect:  1 2 */
s = ''; do x = -1 to -2.5 by -1; s = s x; end; say s /* expect:  -1 -2 */
s = ''; do x = -3 to -1.5; s = s x; end; say s /* expect:  -3 -2 */
s = ''; do x = 0.2 to -0.2 by -0.2; s = s x; end; say s /* expect:  0.2 0 -0.2 */
