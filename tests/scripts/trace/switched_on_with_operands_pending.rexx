a = 'a string too long to be inline'; n = 5
say a (n * 2) substr(a, n - 2, length(trace('I')) + n) n + 1
/* expect: a string too long to be inline 10 string 6 */
/* expect stderr: >F>   "string" */
