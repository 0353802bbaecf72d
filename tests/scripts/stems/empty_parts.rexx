e = ''; s. = 'default'
s.e = 'empty tail'
say s.e '/' s. '/' s.1 /* expect: empty tail / default / default */
s.e.e = 'one period'; k = '.'
say s.k '/' s.. /* expect: one period / one period */
s.1. = 'trailing'; k = '1.'
say s.k s.1.e s.1 /* expect: trailing trailing default */
say unset.e unset..1 /* expect: UNSET. UNSET..1 */
