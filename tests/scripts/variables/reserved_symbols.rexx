call give
say .result .sigl /* expect: given 1 */
call private /* expect: given 3 */
exit
give: return 'given'
private: procedure; say .result .sigl; return
