signal on novalue name nowhere
say 'reached' /* expect: reached */
say missing
/* expect error: 16.1 */
