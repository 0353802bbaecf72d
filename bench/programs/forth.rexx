/* A small Forth, whose stack is the data stack and whose words are reached by SIGNAL VALUE. */
body. = ''
body.SQUARE = 'dup *'
body.STEP = 'dup square 1000 mod total @ + total ! 1 -'
body.RUN = 'step dup 0= if exit'
label. = ''
table = '+ ADD - SUBTRACT * MULTIPLY MOD MODULO DUP COPY @ FETCH ! STORE 0= IS_ZERO'
do while table \= ''
  parse var table name label.name table
end
cell_total = 0
do 4
  push 9000
  do until perform(body.RUN); end
  pull .
end
say cell_total
exit

perform: procedure expose body. label. cell_total
  parse upper arg code
  do while code \= ''
    parse var code token code
    select
      when label.token \= '' then call primitive label.token
      when body.token \= '' then call perform body.token
      when datatype(token) = 'NUM' then push token
      when token = 'IF' then do; pull flag; if \flag then return 0; end
      when token = 'EXIT' then return 1
      when symbol('cell_'token) = 'VAR' then push 'cell_'token
    end
  end
  return 0

primitive: signal value arg(1)
add: pull b; pull a; push a + b; return
subtract: pull b; pull a; push a - b; return
multiply: pull b; pull a; push a * b; return
modulo: pull b; pull a; push a // b; return
copy: parse pull a; push a; push a; return
fetch: pull a; push value(a); return
store: pull a; pull b; call value a, b; return
is_zero: pull a; push a = 0; return
