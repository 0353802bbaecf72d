/* The standard's arithmetic, under the runtime's NUMERIC settings. Operands are any Rexx values;
 * those that are not numbers raise error 41. */
#pragma once

#include "value/runtime.h"

Value arithmetic_add(Runtime *runtime, Value left, Value right);
Value arithmetic_subtract(Runtime *runtime, Value left, Value right);
Value arithmetic_multiply(Runtime *runtime, Value left, Value right);
Value arithmetic_divide(Runtime *runtime, Value left, Value right);
Value arithmetic_quotient(Runtime *runtime, Value left, Value right);  /* % */
Value arithmetic_remainder(Runtime *runtime, Value left, Value right); /* // */
Value arithmetic_power(Runtime *runtime, Value left, Value right);
Value arithmetic_plus(Runtime *runtime, Value operand);
Value arithmetic_minus(Runtime *runtime, Value operand);

/* A number (see number.h) plus zero, without its sign if `absolute`. This is how built-in functions
 * take their numbers, so LOSTDIGITS is not raised. */
Value arithmetic_round(Runtime *runtime, Value number, bool absolute);
