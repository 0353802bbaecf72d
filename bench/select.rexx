/* Long SELECT chains, on names and on numbers: a stack machine that sums greatest divisors. */
source = 'push 0 store 1 push 9000 store 2',
  'load 2 push 5040 dup jumpzero 13 swap over modulo jump 7 drop load 1 add store 1',
  'load 2 push 1 subtract dup store 2 jumpzero 24 jump 5 halt'
do size = 1 while source \= ''
  parse var source operation.size source
  if datatype(word(source, 1), 'Whole') then parse var source operand.size source
end

top = 0
counter = 1
do forever
  operation = operation.counter
  operand = operand.counter
  counter = counter + 1
  under = top - 1
  select
    when operation = 'halt' then leave
    when operation = 'push' then do; top = top + 1; stack.top = operand; end
    when operation = 'load' then do; top = top + 1; stack.top = memory.operand; end
    when operation = 'store' then do; memory.operand = stack.top; top = under; end
    when operation = 'add' then do; stack.under = stack.under + stack.top; top = under; end
    when operation = 'subtract' then do; stack.under = stack.under - stack.top; top = under; end
    when operation = 'modulo' then do; stack.under = stack.under // stack.top; top = under; end
    when operation = 'drop' then top = under
    when operation = 'dup' then do; item = stack.top; top = top + 1; stack.top = item; end
    when operation = 'over' then do; top = top + 1; stack.top = stack.under; end
    when operation = 'swap' then parse value stack.top stack.under with stack.under stack.top
    when operation = 'jump' then counter = operand
    when operation = 'jumpzero' then do; if stack.top = 0 then counter = operand; top = under; end
  end
end

score = 0
seed = 9
do 400000
  seed = (seed * 1366 + 150889) // 714025
  roll = seed % 1000 // 6 + seed % 7 // 6 + 2
  select
    when roll = 2 then score = score - 20
    when roll = 3 then score = score - 9
    when roll = 4 then score = score + 4
    when roll = 5 then score = score + 3
    when roll = 6 then score = score + 1
    when roll = 7 then score = score % 2
    when roll = 8 then score = score + 2
    when roll = 9 then score = score + 5
    when roll = 10 then score = score + 8
    when roll = 11 then score = score + 13
    otherwise score = score + 50
  end
end
say memory.1 score
