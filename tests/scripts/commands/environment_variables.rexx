say '['value('REGULUS_TEST_NAME', 'first', 'ENVIRONMENT')']' /* expect: [] */
say value('REGULUS_TEST_NAME', 'a b', 'ENVIRONMENT') /* expect: first */
'echo "$REGULUS_TEST_NAME"' /* expect: a b */
address path 'printenv REGULUS_TEST_NAME' /* expect: a b */
