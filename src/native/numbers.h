/* The operands of Classic's operators and comparisons. */
#pragma once

#include "native/values.h"

typedef struct {
    Known left, right;
} Operands;

/* `b` and `c`, each of which must have the fact. */
Operands numbers_operands(Native *native, unsigned fact);

/* decimals.c */

/* The operands' coefficients when both have as many places, which are stored unless `places` is
 * null. */
Operands decimals_aligned(Native *native, Ir *places);

/* Adds, subtracts or multiplies. */
void decimals_operate(Native *native);
