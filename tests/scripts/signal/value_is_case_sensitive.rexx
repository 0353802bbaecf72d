signal value 'there'
there: say 'never'
/* expect error: 16.1 */
