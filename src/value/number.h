/* Numbers: recognising them in strings, and the heap form for those too large to be inline. */
#pragma once

#include "value/runtime.h"

typedef struct Number Number;

/* The number that `value` spells, unrounded: an inline integer, an inline decimal or a Number.
 * Borrowed from `value`. VALUE_NONE if it is not a number. */
Value number_of(Runtime *runtime, Value value);

/* Whether `value` is a whole number once rounded to the current DIGITS (or to 18 if `wide` and that
 * is more), as counts and positions must be. A magnitude beyond VALUE_INTEGER_MAX is clamped. */
bool number_to_whole(Runtime *runtime, Value value, bool wide, int64_t *whole);

/* Its canonical spelling, which it keeps. */
Text number_text(Runtime *runtime, Number *number);

/* Fills its caches and marks it, and what it holds, immortal. */
void number_make_immortal(Runtime *runtime, Number *number);

void number_destroy(Runtime *runtime, Number *number);
