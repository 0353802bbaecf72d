trace off
signal on failure
address tso 'LISTCAT'
exit
failure: say rc /* expect: -3 */
