/* The decimal arithmetic of typed code. Where the standard cuts operands short, this gives the
 * number of so many digits that is nearest to the exact result.
 *
 * Operands are numbers (see number.h) or strings that spell them. Results are numbers. */
#pragma once

#include "value/runtime.h"

typedef struct {
    int32_t digits;
    bool to_even; /* A tie otherwise goes away from zero. */
} Precision;

Value nearest_round(Runtime *runtime, Value number, Precision precision);
Value nearest_add(Runtime *runtime, Value left, Value right, Precision precision);
Value nearest_subtract(Runtime *runtime, Value left, Value right, Precision precision);
Value nearest_multiply(Runtime *runtime, Value left, Value right, Precision precision);
Value nearest_divide(Runtime *runtime, Value left, Value right, Precision precision);

/* The whole part of the rounded quotient, and what is left once that many have been taken. */
Value nearest_quotient(Runtime *runtime, Value left, Value right, Precision precision);
Value nearest_remainder(Runtime *runtime, Value left, Value right, Precision precision);

/* The power must be whole. */
Value nearest_power(Runtime *runtime, Value left, Value right, Precision precision);

/* The exact order: -1, 0 or 1. */
int nearest_compare(Runtime *runtime, Value left, Value right);

/* Without the digits after so many places. */
Value nearest_truncate(Runtime *runtime, Value number, int64_t places);

/* The number that a value spells, which is borrowed as from number_of(). Raises CONVERSION_ERROR if
 * there is none. */
Value nearest_operand(Runtime *runtime, Value value);
