/* Arithmetic of several steps, which is begun again when fuel comes in slices. */
numeric digits 8000
say right(d2x(7 ** 9000 % 3 ** 4000), 5) /* expect: E6FD9 */
