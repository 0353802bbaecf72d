say value('a b')
/* expect error: 40.26 */
