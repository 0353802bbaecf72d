interpret 'say "leaving"; exit 4; say "never"' /* expect: leaving */
/* expect status: 4 */
