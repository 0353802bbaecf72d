say charout('f', xrange()) charout('f') chars('f') /* expect: 0 0 256 */
say c2x(charin('f')) c2x(charin('f', , 3)) chars('f') /* expect: 00 010203 252 */
say charin('f', 49, 3) + 1 /* expect: 13 */
say '['charin('f', 66, 0)']' charin('f') /* expect: [] A */
say c2x(charin('f', 255, 10)) stream('f') chars('f') /* expect: FEFF NOTREADY 0 */
say charin('f', 1, 256) == xrange() /* expect: 1 */
