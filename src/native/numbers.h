/* The operands of Classic's operators and comparisons. */
#pragma once

#include "native/values.h"

typedef struct {
    Known left, right;
} Operands;

/* `b` and `c`, each of which must have the fact. */
Operands numbers_operands(Native *native, unsigned fact);
