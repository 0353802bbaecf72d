say upper('hello')
