/* Compiles a formula in x to code for the float stack, loads that, and tabulates it.
   Usage: echo 'sqrt(x*x + 1) / 2' | regulus formula.rexx [FIRST LAST STEP]

   A formula has numbers, x, pi, + - * /, parentheses, sqrt() and abs(). */

parse arg first last step .
if step = '' then parse value 0 1 0.25 with first last step
if \datatype(first, 'N') | \datatype(last, 'N') | \datatype(step, 'N') then
  call fail 'FIRST, LAST and STEP must be numbers'
if step = 0 then call fail 'STEP must not be zero'

parse pull rest
call advance
code = sum()
if token \== '' then call fail 'expected an operator, not "'token'"'
if word(code, 1) > 8 then call fail 'the formula needs more than eight slots'

folder = value('TMPDIR', , 'ENVIRONMENT')
if folder = '' then folder = '/tmp'
file = SysTempFileName(folder'/formula?????.rga')
call write 'namespace "compiled"; routine.gate "F", -, 18;',
  'register "x", ".float"; register "text", ".string";',
  'primitive r1, "vm..argument", [1]; primitive r0, "vm..float_of_string", [r1]'
call write subword(code, 2)
call write 'fstp r0; primitive r1, "vm..string_of_float", [18, r0]; finish r1'
call lineout file
call loadmodule file
call SysFileDelete file

do x = first to last by step
  say right(x, 10) ' ' f(x)
end
exit

/* Each of these gives the number of slots that its code needs, and then the instructions, which
   leave one value. */

sum: procedure expose token rest
  code = product()
  do while token == '+' | token == '-'
    operation = word('fadd fsub', pos(advance(), '+-'))
    code = combine(code, product(), operation)
  end
  return code

product: procedure expose token rest
  code = factor()
  do while token == '*' | token == '/'
    operation = word('fmul fdiv', pos(advance(), '*/'))
    code = combine(code, factor(), operation)
  end
  return code

factor: procedure expose token rest
  first = advance()
  select
    when first == 'X' then return 1 'fld r0;'
    when first == 'PI' then return 1 'fldpi;'
    when datatype(first, 'N') then return 1 'fld "'first'";'
    when first == '-' then return factor() 'fchs;'
    when first == 'SQRT' then return factor() 'fsqrt;'
    when first == 'ABS' then return factor() 'fabs;'
    when first == '(' then do
      code = sum()
      if advance() \== ')' then call fail 'expected ")"'
      return code
    end
    otherwise call fail 'expected a value, not "'first'"'
  end

/* The side that needs more slots goes first, which is what the reversed forms are for. */
combine: procedure
  parse arg left_slots left, right_slots right, operation
  if left_slots >= right_slots then
    return max(left_slots, right_slots + 1) left right operation'p 1;'
  if operation == 'fsub' | operation == 'fdiv' then operation = operation'r'
  return right_slots right left operation'p 1;'

/* Gives the current token, and reads the next. */
advance: procedure expose token rest
  previous = token
  rest = strip(translate(rest), 'L')
  size = max(1, verify(rest' ', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.') - 1)
  parse var rest token +(size) rest
  return previous

/* Here a semicolon ends a line of assembly. */
write:
  call lineout file, translate(arg(1), '0a'x, ';')
  return

fail:
  call lineout '<stderr>', 'formula:' arg(1)
  exit 1
