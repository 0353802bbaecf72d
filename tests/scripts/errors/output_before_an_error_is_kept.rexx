say 'kept' /* expect: kept */
say 1 // 0
/* expect error: 42.3 */
/* expect stderr: line 2 */
