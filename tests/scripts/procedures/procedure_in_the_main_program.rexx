start: procedure
/* expect error: 17.1 */
