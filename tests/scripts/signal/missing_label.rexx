if 0 then signal nowhere
say 'reached' /* expect: reached */
signal nowhere
/* expect error: 16.1 */
/* expect stderr: "NOWHERE" */
