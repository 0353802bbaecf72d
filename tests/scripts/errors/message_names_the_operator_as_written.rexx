x = 'text'
say x - 1
/* expect error: 41.1 */
/* expect stderr: Non-numeric value ("text") to left of arithmetic operation "-" */
