/* Says how deep a procedure with one variable, and no arguments, can call itself. */
depth = 0
signal on syntax
call descend

descend: procedure expose depth
  depth = depth + 1
  call descend

syntax:
  say depth
  exit
