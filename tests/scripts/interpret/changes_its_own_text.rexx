code = 'code = "something else altogether"; say "still' 'running"'
interpret code /* expect: still running */
code = 'say "a long' 'line"'
interpret code /* expect: a long line */
code = code '"made longer"'
interpret code /* expect: a long line made longer */
