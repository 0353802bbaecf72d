numeric digits 30
long = 2 ** 90
numeric form engineering
small = 1e-10 + 0
numeric digits 5
numeric form scientific
say long length(long) small /* expect: 1237940039285380274899124224 28 100E-12 */
say long + 0 small + 0 /* expect: 1.2379E+27 1.00E-10 */
