a. = 'default'; a.1 = 'one'
b. = a.
say b.1 /* expect: default */
a.2 = 'two'
say b.2 /* expect: default */
c. = unset.
say c.1 /* expect: UNSET. */
