/* Strings as typed code sees them: UTF-8, indexed by code point, and compared in its own way. */
#pragma once

#include "value/string.h"

/* The normal comparison: as numbers if both are, and else padded with blanks. Gives -1, 0 or 1. */
int unicode_compare(Runtime *runtime, Value left, Value right);

/* A value that is strictly equal for two strings exactly if they compare equal, so that a table
 * can stand for a chain of comparisons. Handed over. */
Value unicode_comparison_key(Runtime *runtime, Value value);

/* In code points. */
size_t unicode_length(Runtime *runtime, Value value);

/* Whether a heap string is already known to be all ASCII. It costs no more than a load or two. */
static inline bool unicode_is_known_ascii(const String *string) {
    return false;
}
