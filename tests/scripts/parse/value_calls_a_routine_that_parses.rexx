parse value inner('a-b') inner('c-d') with first second
say first second /* expect: ba dc */
exit
inner: parse arg x '-' y; return y || x
