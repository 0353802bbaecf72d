return 5
say 'never'
/* expect status: 5 */
