say length('') /* expect: 0 */
say length('abc') /* expect: 3 */
say length(-120) /* expect: 4 */
say length(1 / 8) /* expect: 5 */
say length(1e20 + 0) /* expect: 5 */
say length(copies('ab', 500)) /* expect: 1000 */
