/* The routine that call_external.rexx calls. */
parse arg value, step
return (value + step) // 1000003
