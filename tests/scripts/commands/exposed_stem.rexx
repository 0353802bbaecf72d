call list
say out.0 out.1 symbol('own.1') /* expect: 1 a LIT */
exit

list: procedure expose out.
    address system 'echo a; echo b >&2' with output stem out. error stem own.
    return
