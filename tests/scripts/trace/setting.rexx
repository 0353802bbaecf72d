say trace() /* expect: N */
trace off; say trace() /* expect: O */
trace value 'err' || 'ors'; say trace() /* expect: E */
say trace('Failure') trace() /* expect: E F */
trace; say trace() /* expect: N */
