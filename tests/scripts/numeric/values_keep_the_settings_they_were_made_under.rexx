a = 2 / 3; b = 1E10 * 1.5
numeric form engineering
c = 1E10 * 1.5
numeric digits 3
say a b c /* expect: 0.666666667 1.5E+10 15E+9 */
numeric form scientific
say c (c + 0) (a + 0) /* expect: 15E+9 1.5E+10 0.667 */
