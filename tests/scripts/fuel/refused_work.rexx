/* Work that is too large for the credit, and so is begun again when fuel comes in slices. */
say length(changestr('a', copies('a', 3000), copies('b', 1500))) /* expect: 4500000 */
a. = copies('x', 6400)
a.0 = 700
say regstemsearch('y', 'a.') /* expect: 0 */
