call inner
exit
inner: interpret 'procedure'
/* expect error: 17.1 */
