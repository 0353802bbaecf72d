/* A plain search would compare about 10**11 bytes here. */
half = copies('a', 100000)
needle = half'b'half
hay = copies('a', 1000000)
say pos(needle, hay) lastpos(needle, hay) /* expect: 0 0 */
say pos(needle, hay'b'hay) lastpos(needle, hay'b'hay) /* expect: 900001 900001 */
